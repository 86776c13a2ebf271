// What the names in a formula stand for: the inputs of a truth, or the settings of a link.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <vector>

#include "core/formula/formula.hpp"

namespace descent {

/// Resolves names for the parser, and records in `out` what the formula uses. The methods return text in muParser's
/// syntax, or throw FormulaError.
class FormulaNames {
public:
    FormulaNames(const InputSpace& space, bool given_as_g) : space_(space), given_as_g_(given_as_g) {}
    explicit FormulaNames(const std::vector<std::string>& settings) : settings_(&settings) {}

    std::string variable(const Token& name, const Token& next, Formula& out);
    /// Resolves sum(…). `read_term` parses what is inside the brackets.
    std::string sum(const Token& name, const std::function<std::string()>& read_term, Formula& out);
    /// Returns d as text, for the name d itself or for a function that needs d, such as harmonic.
    [[nodiscard]] std::string dimension(const Token& name) const;
    [[nodiscard]] bool inside_sum() const { return open_sums_ > 0; }
    [[nodiscard]] std::vector<int> coordinates() const { return {coordinates_.begin(), coordinates_.end()}; }

private:
    std::string coordinate(int number, Formula& out);
    std::string setting(const Token& name, Formula& out) const;

    InputSpace space_;
    bool given_as_g_ = false;
    const std::vector<std::string>* settings_ = nullptr;
    std::set<int> coordinates_;
    int open_sums_ = 0;
    int varying_names_ = 0;  ///< Counts the names read so far whose value depends on the input.
};

}  // namespace descent
