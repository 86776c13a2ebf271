// The only way for a model or a task to get a setting's value.
#pragma once

#include "core/base/text/value.hpp"

namespace descent {

/// The numbers of a setting that may be a list; none for a word.
inline std::vector<double> numbers_of(const Value& value) {
    if (const auto* number = std::get_if<double>(&value)) return {*number};
    const auto* list = std::get_if<std::vector<double>>(&value);
    return list != nullptr ? *list : std::vector<double>{};
}

/// The reader notes each request, so a fit depends on exactly the settings that were asked for. Those make up the key
/// of its results, and the window shows their controls.
class SettingReader {
public:
    class Source {
    public:
        virtual ~Source() = default;
        virtual const Value& given(std::string_view key) = 0;
        [[nodiscard]] virtual const Value& fallback(std::string_view key) const = 0;
        virtual void refuse(const std::string& reason) = 0;
    };

    explicit SettingReader(Source& source, bool reads = true) : source_(source), reads_(reads) {}

    /// A reader that works as usual if the condition holds. Otherwise it notes nothing, and gives the model's defaults.
    [[nodiscard]] SettingReader when(bool condition) const { return SettingReader(source_, reads_ && condition); }

    /// The number, the first of a list, or none for a word.
    [[nodiscard]] std::optional<double> number(std::string_view key) const {
        const Value& found = value(key);
        if (const auto* numbers = std::get_if<std::vector<double>>(&found)) return numbers->front();
        const auto* single = std::get_if<double>(&found);
        return single != nullptr ? std::optional(*single) : std::nullopt;
    }
    /// The same, with 0 for a word.
    [[nodiscard]] double real(std::string_view key) const { return number(key).value_or(0); }
    [[nodiscard]] int whole(std::string_view key) const { return static_cast<int>(real(key)); }
    [[nodiscard]] bool flag(std::string_view key) const { return std::get<bool>(value(key)); }
    /// Empty for a number.
    [[nodiscard]] std::string word(std::string_view key) const {
        const auto* text = std::get_if<std::string>(&value(key));
        return text != nullptr ? *text : std::string();
    }
    [[nodiscard]] const std::vector<std::string>& names(std::string_view key) const {
        return std::get<std::vector<std::string>>(value(key));
    }
    [[nodiscard]] const NumberRows& rows(std::string_view key) const { return std::get<NumberRows>(value(key)); }
    /// All the values that tuning chooses from; none for a word.
    [[nodiscard]] std::vector<double> list(std::string_view key) const { return numbers_of(value(key)); }

    /// Reports that the model cannot take these values. The study then fails with this reason.
    void refuse(const std::string& reason) const { source_.refuse(reason); }

private:
    [[nodiscard]] const Value& value(std::string_view key) const {
        return reads_ ? source_.given(key) : source_.fallback(key);
    }

    Source& source_;
    bool reads_;
};

}  // namespace descent
