// Mathematics as TeX, as HTML and as one line of plain text.
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "core/base/text/maths.hpp"
#include "core/base/text/unicode.hpp"

namespace descent {
namespace {

std::string html_escaped(std::string text) {
    for (const auto& [sign, entity] : {std::pair("&", "&amp;"), {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}})
        boost::algorithm::replace_all(text, sign, entity);
    std::ranges::replace(text, '\0', ' ');
    return text;
}

std::string in_one_line(const Maths& maths, bool html) {
    const auto part = [&](std::size_t k) { return in_one_line(maths.parts[k], html); };
    const auto as_unit = [&](std::size_t k) {
        return code_points(in_one_line(maths.parts[k], false)).size() > 1 ? "(" + part(k) + ")" : part(k);
    };
    const auto script = [&](std::size_t k, const std::string& tag, const char* sign) -> std::string {
        if (maths.parts[k].empty()) return {};
        return html ? "<" + tag + ">" + part(k) + "</" + tag + ">" : sign + as_unit(k);
    };
    switch (maths.kind) {
        case Maths::Kind::space: return maths.width > 0 ? " " : "";
        case Maths::Kind::scripts: return part(0) + script(1, "sub", "_") + script(2, "sup", "^");
        case Maths::Kind::fraction: return as_unit(0) + "/" + as_unit(1);
        case Maths::Kind::root: return script(1, "sup", "^") + "√" + as_unit(0);
        case Maths::Kind::accent: {
            std::string body = part(0);
            return body.insert(html && body.ends_with('>') ? body.rfind('<') : body.size(), maths.text);
        }
        case Maths::Kind::symbol: {
            std::string text = html ? html_escaped(maths.text) : maths.text;
            if (maths.spacing == Maths::Spacing::relation) return " " + text + " ";
            if (maths.spacing == Maths::Spacing::comma || maths.spacing == Maths::Spacing::function) return text + " ";
            if (!html || maths.face == Maths::Face::upright) return text;
            return maths.face == Maths::Face::bold ? "<b>" + text + "</b>" : "<i>" + text + "</i>";
        }
        default: break;
    }
    std::string out;
    for (std::size_t k = 0; k < maths.parts.size(); ++k) out += part(k);
    return out;
}

}  // namespace

std::string as_plain(std::string_view marked) {
    std::string out;
    for (const auto& [text, maths] : segments_of(marked)) out += maths ? in_one_line(*maths, false) : text;
    return out;
}

std::string as_html(std::string_view marked) {
    std::string out;
    for (const auto& [text, maths] : segments_of(marked)) out += maths ? in_one_line(*maths, true) : html_escaped(text);
    return out;
}

std::string as_tex(const Maths& maths) {
    const auto braced = [&](std::size_t k) { return "{" + as_tex(maths.parts[k]) + "}"; };
    const auto script = [&](std::size_t k, const char* sign) { return maths.parts[k].empty() ? "" : sign + braced(k); };
    switch (maths.kind) {
        case Maths::Kind::symbol:
            // To TeX a bare prime is a superscript, and two superscripts in a row are an error.
            if (maths.tex == "'") return "{}^{\\prime}{}";
            return maths.tex.size() > 2 && !maths.tex.ends_with('}') ? maths.tex + " " : maths.tex;
        case Maths::Kind::space: return maths.tex + (maths.tex.size() > 2 ? " " : "");
        case Maths::Kind::scripts: {
            const std::string scripts = script(1, "_") + script(2, "^");
            // Without the braces, matplotlib would set a sum's limits above and below it.
            if (maths.spacing == Maths::Spacing::function) return braced(0) + scripts + "\\,";
            return (maths.parts[0].kind == Maths::Kind::symbol ? as_tex(maths.parts[0]) : braced(0)) + scripts;
        }
        case Maths::Kind::fraction: return "\\frac" + braced(0) + braced(1);
        case Maths::Kind::root: return "\\sqrt" + (maths.parts[1].empty() ? "" : "[" + braced(1) + "]") + braced(0);
        case Maths::Kind::accent: return maths.tex + braced(0);
        case Maths::Kind::fence:
            return "\\left" + as_tex(maths.parts[0]) + braced(1) + "\\right" + as_tex(maths.parts[2]);
        case Maths::Kind::row: break;
    }
    std::string out;
    for (std::size_t k = 0; k < maths.parts.size(); ++k)
        out += maths.parts[k].kind == Maths::Kind::row ? braced(k) : as_tex(maths.parts[k]);
    return out;
}

}  // namespace descent
