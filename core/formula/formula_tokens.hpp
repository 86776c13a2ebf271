// Splits a formula, as typed or pasted, into tokens with plain spellings.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/base/errors.hpp"

namespace descent {

constexpr int longest_formula = 4000;

/// An error at a known place in a formula. Positions count characters, not bytes, from 0.
struct FormulaError : InputError {
    FormulaError(const std::string& reason, int at, int characters);
    std::string cause;
    int position;
    int length;
};

struct Token {
    enum class Kind { number, name, symbol, end };
    Kind kind;
    std::string text;
    int position;
    int length;

    [[nodiscard]] bool is(std::string_view symbol) const { return kind == Kind::symbol && text == symbol; }
};

/// Throws a FormulaError that points at the token.
[[noreturn]] inline void fail_at(const Token& token, const std::string& cause) {
    throw FormulaError(cause, token.position, token.length);
}

/// Names are returned in lower case and without a prefix such as `np.`. A superscript becomes ^( … ). The last token
/// has the kind `end`.
std::vector<Token> formula_tokens(std::string_view text);

}  // namespace descent
