// Breaks text into lines.
#include <algorithm>

#include "core/base/text/maths.hpp"
#include "core/base/text/unicode.hpp"
#include "core/base/text/value.hpp"
#include "core/plot/page/type.hpp"

namespace descent {
namespace {

using Atoms = std::vector<std::string>;

/// XML forbids these characters, so they are replaced by spaces.
bool needs_replacing(char32_t code) {
    return code < U' ' || code == 0xFFFE || code == 0xFFFF || code == not_a_character;
}

/// Splits the text into the units between which a line may break: single characters, and whole formulas. A formula that
/// is too wide becomes plain characters.
Atoms atoms_of(const std::string& marked, const Type& type, double width, const Measure& measure) {
    Atoms out;
    for (const auto& [text, maths] : segments_of(marked)) {
        if (maths && set_line(text, type, measure).width <= width) {
            out.push_back(text);
            continue;
        }
        for (const char32_t code : code_points(maths ? as_plain(text) : text))
            out.push_back(needs_replacing(code) ? " " : as_utf8(code));
    }
    return out;
}

/// `share` returns a text's width as a share of the available width. Each line is filled up to the share `full`. Stops
/// early once there are more than `most` lines.
std::vector<std::string> break_into_lines(const Atoms& atoms, std::size_t most,
                                          const std::function<double(const std::string&)>& share, double full = 1) {
    std::vector<std::string> lines(1);
    double filled = 0;
    const auto add = [&](const std::string& piece, double width) {
        if (filled + width > full && piece != " " && filled > 0) {
            lines.emplace_back();
            filled = 0;
        }
        lines.back() += piece;
        filled += width;
    };
    for (auto start = atoms.begin(); start != atoms.end() && lines.size() <= most;) {
        const auto end = *start == " " ? start + 1 : std::find(start, atoms.end(), " ");
        std::string word;
        for (auto atom = start; atom != end; ++atom) word += *atom;
        if (const double width = share(word); width <= 1) {
            add(word, width);
        } else {
            for (auto atom = start; atom != end; ++atom) add(*atom, share(*atom));
        }
        start = end;
    }
    return lines;
}

}  // namespace

Block set_block(const std::string& marked, const Type& type, double width, int most_lines, const Measure& measure) {
    Block out{.type = type};
    if (marked.empty()) return out;
    const auto most = static_cast<std::size_t>(std::max(1, most_lines));
    const auto share = [&](const std::string& text) {
        return set_line(text, type, measure).width / std::max(1.0, width);
    };
    // The fast path: most texts are tick labels, or other labels that fit on one line.
    const bool plain = std::ranges::none_of(code_points(marked), needs_replacing) && share(marked) <= 1;
    const Atoms atoms = plain ? Atoms{} : atoms_of(marked, type, width, measure);
    std::vector<std::string> lines = plain ? Atoms{marked} : break_into_lines(atoms, most, share);
    // Shorten the text in the middle until it fits. The first guess assumes that no letter is narrower than a quarter
    // of an em.
    const double room = std::clamp(4 * width * static_cast<double>(most) / type.size, 1.0, 1e6);
    for (auto kept = std::min(std::ssize(atoms), static_cast<std::ptrdiff_t>(room)) / 2;
         lines.size() > most && kept > 0;) {
        kept = kept * 93 / 100;
        Atoms ends(atoms.begin(), atoms.begin() + kept);
        ends.emplace_back("…");
        ends.insert(ends.end(), atoms.end() - kept, atoms.end());
        lines = break_into_lines(ends, most, share);
        out.whole = false;
    }
    // Two lines look best if they are about equally long.
    for (int percent = 95; out.whole && lines.size() == 2 && percent > 50; percent -= 5) {
        if (auto even = break_into_lines(atoms, 2, share, percent / 100.0); even.size() == 2) lines = std::move(even);
    }
    lines.resize(std::min(lines.size(), most));
    for (const std::string& text : lines) {
        const TypesetLine& line = out.lines.emplace_back(set_line(trimmed(text), type, measure));
        out.width = std::max(out.width, line.width);
        out.height += line.above + line.below;
    }
    return out;
}

}  // namespace descent
