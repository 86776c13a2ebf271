// TeX in users' text, from the dollar signs to the glyphs' places.
#include "core/base/text/maths.hpp"

#include <gmock/gmock.h>

#include <random>
#include <regex>

#include "core/plot/scripts/scripts.hpp"
#include "tests/core/page_checks.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

std::string tex_of_typed(const std::string& typed) {
    return tex_text(mark_maths(typed).text);
}

TEST(Maths, TheEverydayPartReachesTexAsMathematics) {
    EXPECT_EQ(tex_of_typed(R"(a_b $\sigma^2_i \le \frac12$)"), R"(a\_b $\sigma _{i}^{2}\leq \frac{1}{2}$)");
    EXPECT_EQ(tex_of_typed(R"($\|\hat f\|$, $\sqrt[3]{θ}$)"), R"($\Vert \hat{f}\Vert $, $\sqrt[{3}]{\theta }$)");
    EXPECT_EQ(as_plain(mark_maths(R"($\frac{p+1}{n} \to \bar\lambda^{-1}$)").text), "(p+1)/n → λ\u0304^(−1)");
    EXPECT_EQ(as_html(mark_maths("<b> $x_1<2$").text), "&lt;b&gt; <i>x</i><sub>1</sub> &lt; 2");
}

TEST(Maths, AnythingElseStaysTextAndIsToldWithItsPlace) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {R"(é $\input{secret}$)", R"(at character 4, '\input' is not among the supported)"},
        {R"($\sigmaa$)", R"(Did you mean '\sigma'?)"},
        {"$x^{2$", "at character 4, this { has no matching }"},
        {"$x}$", "at character 3, '}' has no opening bracket"},
        {"$x^2^3$", "at character 5, a second ^"},
        {R"($\frac{1}$)", "at character 10, an argument is missing"},
        {R"($\left( x$)", R"(at character 2, this \left has no matching)"},
        {"$a%b$", "at character 3, '%'"},
        {"$^^5c$", "at character 3"},
        {R"(so $\alpha)", "at character 4, this $ is never closed"},
        {"$" + std::string(900, '{') + "$", "nested more than 8 deep"}};
    for (const auto& [typed, fault] : cases) {
        const MarkedText marked = mark_maths(typed);
        EXPECT_EQ(marked.text, typed);
        EXPECT_TRUE(mentions(marked.fault, fault));
    }
}

TEST(Maths, PricesAreNoMathematics) {
    for (const std::string typed : {"costs $5", "from $5 to $10", "in $"}) {
        EXPECT_EQ(mark_maths(typed).text, typed);
        EXPECT_EQ(mark_maths(typed).fault, "");
    }
    EXPECT_EQ(mark_maths(R"(\$a\$)").text, "$a$");
    EXPECT_EQ(tex_text("$x$"), R"(\$x\$)");
    EXPECT_EQ(tex_text(marked_maths(R"(\input x)")), R"(\textbackslash{}input x)");
}

TEST(Maths, NoTextYieldsACommandOutsideOurTables) {
    std::vector<std::string> allowed = maths_commands();
    allowed.insert(allowed.end(), {"\\frac", "\\sqrt", "\\left", "\\right", "\\mathrm", "\\mathbb", "\\textbackslash",
                                   "\\textasciicircum", "\\textasciitilde", "\\textbar"});
    const std::vector<std::string> pieces = {"$",       "$",        "$",       "{",      "}",        "^", "_", "x",
                                             "2",       " ",        "\\",      "\\frac", "\\sqrt",   "[", "]", "\\hat",
                                             "\\left(", "\\right|", "\\input", "\\text", "\\mathbb", "R", "%", "~",
                                             "'",       "θ",        "\uFDD0",  "\uFDD1", "\xFF"};
    std::mt19937 random(1);
    const std::regex command(R"(\\[A-Za-z]+)");
    int typeset = 0;
    for (int round = 0; round < 4000; ++round) {
        std::string typed = "$";
        for (auto count = random() % 7; count > 0; --count) typed += pieces[random() % pieces.size()];
        const MarkedText marked = mark_maths(typed += "$");
        typeset += marked.fault.empty() ? 1 : 0;
        const std::string tex = tex_text(marked.text);
        for (auto found = std::sregex_iterator(tex.begin(), tex.end(), command); found != std::sregex_iterator();
             ++found)
            ASSERT_THAT(allowed, testing::Contains(found->str())) << typed;
        ASSERT_TRUE(std::isfinite(set_block(marked.text, {}, 60, 2, even_letters).height)) << typed;
    }
    EXPECT_GT(typeset, 200);
}

TEST(Maths, ScriptsAndFractionsStandWhereTheyBelong) {
    const TypesetLine scripts = set_line(mark_maths("$x_1^2$").text, {20}, even_letters);
    ASSERT_EQ(scripts.runs.size(), 3);
    EXPECT_TRUE(scripts.runs[0].type.italic);
    EXPECT_EQ(scripts.runs[1].type.size, 14);
    EXPECT_GT(scripts.runs[1].at.y, 0);
    EXPECT_LT(scripts.runs[2].at.y, 0);
    const TypesetLine fraction = set_line(mark_maths(R"($\frac{1}{234}$)").text, {20}, even_letters);
    const double bar = fraction.rules.at(0).front().y;
    EXPECT_LT(fraction.runs[0].at.y, bar);
    EXPECT_GT(fraction.runs[1].at.y - 0.73 * 14, bar);
    EXPECT_DOUBLE_EQ(fraction.runs[0].at.x, fraction.runs[2].at.x);
}

TEST(Maths, ALineNeverBreaksWithinAFormula) {
    const Block broken = set_block(mark_maths("some words $a + b = c$ follow").text, {10}, 72, 9, even_letters);
    ASSERT_EQ(broken.lines.size(), 3);
    EXPECT_EQ(as_typed(broken.lines[1].source), "$a + b = c$");
    const Block cut = set_block("first " + std::string(200, 'x') + " last", {10}, 120, 1, even_letters);
    EXPECT_FALSE(cut.whole);
    EXPECT_LE(cut.width, 120);
    EXPECT_THAT(cut.lines.at(0).source, testing::AllOf(testing::StartsWith("first"), testing::EndsWith("last")));
}

}  // namespace
}  // namespace descent
