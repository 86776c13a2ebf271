// Typesets one line of text and formulas, by a much simplified version of TeX's rules for inline mathematics.
#include <algorithm>

#include "core/base/text/maths.hpp"
#include "core/plot/page/type.hpp"

namespace descent {
namespace {

constexpr double script_scale = 0.7;
/// How far the middle of a plus sign lies above the baseline, in ems.
constexpr double maths_axis = 0.31;

/// Adds `part` to the line, with its origin at `at`.
void place_part(TypesetLine& line, const TypesetLine& part, const Point& at) {
    for (TypesetLine::Run run : part.runs) {
        run.at = {run.at.x + at.x, run.at.y + at.y};
        line.runs.push_back(std::move(run));
    }
    for (std::vector<Point> rule : part.rules) {
        for (Point& point : rule) point = {point.x + at.x, point.y + at.y};
        line.rules.push_back(std::move(rule));
    }
    line.width = std::max(line.width, at.x + part.width);
    line.above = std::max(line.above, part.above - at.y);
    line.below = std::max(line.below, part.below + at.y);
}

struct MathsTypesetter {
    Type type;
    const Measure& measure;
    bool in_script = false;
    double em = type.size;

    [[nodiscard]] TypesetLine set(const Maths& maths) const {
        switch (maths.kind) {
            case Maths::Kind::symbol: return symbol(maths);
            case Maths::Kind::space: return {.width = maths.width * em};
            case Maths::Kind::scripts: return scripts(maths.parts);
            case Maths::Kind::fraction: return fraction(smaller().set(maths.parts[0]), smaller().set(maths.parts[1]));
            case Maths::Kind::root: return root(set(maths.parts[0]), smaller().smaller().set(maths.parts[1]));
            case Maths::Kind::accent: return accent(maths.text, set(maths.parts[0]));
            case Maths::Kind::fence: return fence(maths.parts);
            case Maths::Kind::row: break;
        }
        return row(maths.parts);
    }

    [[nodiscard]] MathsTypesetter smaller() const {
        return {type.scaled(in_script ? 0.8 : script_scale), measure, true};
    }

    [[nodiscard]] TypesetLine symbol(const Maths& maths) const {
        const Type own{type.size, maths.face == Maths::Face::bold, maths.face == Maths::Face::italic};
        const auto among = [&](std::string_view letters) { return letters.find(maths.text) != std::string_view::npos; };
        const bool low = among("a c e g m n o p q r s u v w x y z α γ ε ϵ η ι κ μ ν π ρ σ τ υ φ χ ψ ω");
        const bool descends = among("g j p q y β γ ζ η μ ξ ρ φ ϕ χ ψ ( ) [ ] { } | ‖ ⟨ ⟩ , ∑ ∏ ∫ log exp");
        return {.width = measure(maths.text, own),
                .above = (low ? 0.55 : 0.76) * em,
                .below = descends ? 0.21 * em : 0,
                .runs = {{maths.text, own}}};
    }

    [[nodiscard]] TypesetLine row(const std::vector<Maths>& parts) const {
        using enum Maths::Spacing;
        TypesetLine out;
        Maths::Spacing before = opening;
        for (std::size_t k = 0; k < parts.size(); ++k) {
            // A sign that follows no operand is unary.
            const Maths::Spacing own = parts[k].spacing == binary && before != none ? none : parts[k].spacing;
            const auto either = [&](Maths::Spacing kind) { return (own == kind) != (before == kind); };
            const bool thin =
                before == comma || (before == function && own != opening) || (own == function && before == none);
            const double gap = k == 0 || in_script ? 0
                               : either(relation)  ? 0.24
                               : either(binary)    ? 0.16
                               : thin              ? 0.17
                                                   : 0;
            const TypesetLine part = set(parts[k]);
            const double start = out.width + gap * em;
            place_part(out, part, {start, 0});
            out.width = start + part.width;
            before = own;
        }
        return out;
    }

    [[nodiscard]] TypesetLine scripts(const std::vector<Maths>& parts) const {
        TypesetLine out = set(parts[0]);
        const TypesetLine lower = smaller().set(parts[1]);
        // The font's prime is small and raised already.
        const bool prime = as_tex(parts[2]) == "\\prime ";
        const TypesetLine upper = (prime ? *this : smaller()).set(parts[2]);
        const double start = out.width;
        const double rise = prime ? 0 : std::max({0.38 * em, out.above - 0.45 * em, upper.below + 0.2 * em});
        const double drop = std::max((parts[2].empty() ? 0.2 : 0.28) * em, out.below - 0.05 * em);
        if (!parts[1].empty()) place_part(out, lower, {start, drop});
        if (!parts[2].empty())
            place_part(out, upper, {start + (parts[0].face == Maths::Face::italic ? 0.07 * em : 0), -rise});
        out.width += 0.03 * em;
        return out;
    }

    [[nodiscard]] TypesetLine fraction(const TypesetLine& top, const TypesetLine& bottom) const {
        const double bar = -maths_axis * em;
        TypesetLine out{.width = std::max(top.width, bottom.width) + 0.3 * em};
        out.rules = {{{0.08 * em, bar}, {out.width - 0.08 * em, bar}}};
        place_part(out, top, {(out.width - top.width) / 2, bar - 0.13 * em - top.below});
        place_part(out, bottom, {(out.width - bottom.width) / 2, bar + 0.13 * em + bottom.above});
        return out;
    }

    [[nodiscard]] TypesetLine root(const TypesetLine& body, const TypesetLine& degree) const {
        const double top = -std::max(body.above, 0.6 * em) - 0.15 * em;
        const double foot = body.below + 0.04 * em;
        const double hook = std::lerp(foot, top, 0.48);
        const double x = std::max(0.0, degree.width - 0.25 * em);
        TypesetLine out{.above = -top, .below = foot};
        place_part(out, degree, {0, hook - 0.14 * em});
        place_part(out, body, {x + 0.58 * em, 0});
        out.width += 0.1 * em;
        out.rules.push_back({{x + 0.04 * em, hook + 0.06 * em},
                             {x + 0.15 * em, hook},
                             {x + 0.3 * em, foot},
                             {x + 0.53 * em, top},
                             {out.width, top}});
        return out;
    }

    [[nodiscard]] TypesetLine accent(const std::string& sign, TypesetLine body) const {
        std::vector<Point> outline = {{-1, 0.2}, {1, 0.2}};
        if (sign == "\u0302") outline = {{-0.9, 0}, {0, 1}, {0.9, 0}};
        if (sign == "\u0303") outline = {{-1, 0.1}, {-0.7, 0.6}, {-0.4, 0.7}, {0.4, 0.2}, {0.7, 0.3}, {1, 0.8}};
        if (sign == "\u0307") outline = {{-0.12, 0.4}, {0, 0.55}, {0.12, 0.4}, {0, 0.25}, {-0.12, 0.4}};
        if (sign == "\u20D7") outline = {{-1, 0.5}, {1, 0.5}, {0.5, 1}, {1, 0.5}, {0.5, 0}};
        const bool leans = !body.runs.empty() && body.runs.front().type.italic;
        const double half = std::max(0.2 * em, body.width / 2 - 0.12 * em);
        for (Point& point : outline) {
            point = {body.width / 2 + (leans ? 0.13 * body.above : 0) + half * point.x,
                     -body.above - (0.1 + 0.16 * point.y) * em};
        }
        body.rules.push_back(std::move(outline));
        body.above += 0.27 * em;
        return body;
    }

    [[nodiscard]] TypesetLine fence(const std::vector<Maths>& parts) const {
        const TypesetLine body = set(parts[1]);
        const double reach = std::max(body.above - maths_axis * em, body.below + maths_axis * em);
        const MathsTypesetter larger{type.scaled(std::max(1.0, 1.9 * reach / em)), measure};
        const double sink = maths_axis * (larger.em - em);
        TypesetLine out;
        place_part(out, larger.set(parts[0]), {0, sink});
        place_part(out, body, {out.width, 0});
        place_part(out, larger.set(parts[2]), {out.width, sink});
        return out;
    }
};

}  // namespace

TypesetLine set_line(const std::string& marked, const Type& type, const Measure& measure) {
    TypesetLine line{.source = marked, .above = 0.93 * type.size, .below = (line_pitch - 0.93) * type.size};
    for (const auto& [text, maths] : segments_of(marked)) {
        TypesetLine part;
        if (maths) {
            part = MathsTypesetter{type, measure}.set(*maths);
        } else {
            part.width = measure(text, type);
            part.runs.push_back({text, type});
        }
        place_part(line, part, {line.width, 0});
    }
    return line;
}

}  // namespace descent
