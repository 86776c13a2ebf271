// The symbols, spaces and accents that mathematics may use.
#include <map>
#include <sstream>

#include "core/base/text/maths.hpp"

namespace descent {
namespace {

using SignTable = std::map<std::string, Maths>;

/// Adds signs that are copies of `like`. `pairs` alternates between a command and the text that it draws.
void add_signs(SignTable& table, const Maths& like, const char* pairs) {
    std::istringstream words(pairs);
    for (Maths sign = like; words >> sign.tex >> sign.text;) {
        table.emplace(sign.tex, sign);
        if (like.kind == Maths::Kind::symbol) table.emplace(sign.text, sign);
    }
}

SignTable make_signs() {
    using enum Maths::Spacing;
    const auto spaced = [](Maths::Spacing spacing) { return Maths{.kind = Maths::Kind::symbol, .spacing = spacing}; };
    SignTable table;
    add_signs(table, {.kind = Maths::Kind::symbol, .face = Maths::Face::italic},
              R"(\alpha α \beta β \gamma γ \delta δ \varepsilon ε \epsilon ϵ \zeta ζ \eta η \theta θ \vartheta ϑ \iota ι
                 \kappa κ \lambda λ \mu μ \nu ν \xi ξ \pi π \rho ρ \varrho ϱ \sigma σ \varsigma ς \tau τ \upsilon υ
                 \varphi φ \phi ϕ \chi χ \psi ψ \omega ω)");
    add_signs(table, spaced(none),
              R"(\Gamma Γ \Delta Δ \Theta Θ \Lambda Λ \Xi Ξ \Pi Π \Sigma Σ \Upsilon Υ \Phi Φ \Psi Ψ \Omega Ω \ell ℓ
                 \infty ∞ \partial ∂ \nabla ∇ \top ⊤ \dagger † \prime ′ ' ′ \ldots … \cdots ⋯ \forall ∀ \exists ∃
                 \emptyset ∅ | | \Vert ‖ ) ) ] ] \} } \rangle ⟩ \rfloor ⌋ \rceil ⌉ / / . . ! ! ? ? \% % \# # \_ _)");
    add_signs(table, spaced(opening), R"(( ( [ [ \{ { \langle ⟨ \lfloor ⌊ \lceil ⌈)");
    add_signs(
        table, spaced(binary),
        R"(+ + - − * ∗ \ast ∗ \star ⋆ \pm ± \mp ∓ \times × \div ÷ \cdot · \circ ∘ \otimes ⊗ \oplus ⊕ \odot ⊙ \cup ∪
                 \cap ∩ \wedge ∧ \vee ∨)");
    add_signs(table, spaced(relation),
              R"(= = < < > > : : \leq ≤ \geq ≥ \neq ≠ \approx ≈ \sim ∼ \simeq ≃ \asymp ≍ \equiv ≡ \propto ∝ \ll ≪ \gg ≫
                 \in ∈ \subset ⊂ \subseteq ⊆ \perp ⊥ \mid ∣ \rightarrow → \leftarrow ← \Rightarrow ⇒ \mapsto ↦)");
    add_signs(table, spaced(comma), ", , ; ;");
    add_signs(table, spaced(function),
              R"(\sum ∑ \prod ∏ \int ∫ \sin sin \cos cos \tan tan \sinh sinh \cosh cosh \tanh tanh \exp exp \log log
                 \ln ln \min min \max max \sup sup \inf inf \lim lim \det det \dim dim \arg arg \Pr Pr)");
    add_signs(table, {.kind = Maths::Kind::accent},
              "\\hat \u0302 \\widehat \u0302 \\tilde \u0303 \\widetilde \u0303 \\bar \u0304 \\overline \u0304 "
              "\\dot \u0307 \\vec \u20D7");
    for (const auto& [tex, width] : std::map<std::string, double>{
             {"\\!", -0.17}, {"\\,", 0.17}, {"\\:", 0.22}, {"\\;", 0.28}, {"\\ ", 0.32}, {"\\quad", 1}})
        table[tex] = {.kind = Maths::Kind::space, .text = " ", .tex = tex, .width = width};

    const std::map<std::string, std::string> other_names = {
        {"\\le", "\\leq"},      {"\\ge", "\\geq"}, {"\\ne", "\\neq"},     {"\\to", "\\rightarrow"},
        {"\\dots", "\\ldots"},  {"\\|", "\\Vert"}, {"\\lVert", "\\Vert"}, {"\\rVert", "\\Vert"},
        {"\\vert", "|"},        {"\\lvert", "|"},  {"\\rvert", "|"},      {"~", "\\ "},
        {"\\intercal", "\\top"}};
    for (const auto& [other, usual] : other_names) table[other] = table.at(usual);
    // Without a backslash, these characters have special meanings in TeX.
    for (const char* special : {"%", "#", "_", "{", "}"}) table.erase(special);
    return table;
}

const SignTable& signs() {
    static const SignTable table = make_signs();
    return table;
}

}  // namespace

const Maths* maths_sign(const std::string& typed) {
    const auto found = signs().find(typed);
    return found == signs().end() ? nullptr : &found->second;
}

std::vector<std::string> maths_commands() {
    std::vector<std::string> out;
    for (const auto& entry : signs()) {
        if (entry.first.starts_with('\\')) out.push_back(entry.first);
    }
    return out;
}

}  // namespace descent
