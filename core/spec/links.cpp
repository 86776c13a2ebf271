#include "core/spec/links.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "core/base/memo.hpp"
#include "core/base/text/spelling.hpp"
#include "core/formula/evaluator.hpp"
#include "core/spec/setting_table.hpp"

namespace descent {
namespace {

/// A link's formula, read once and cached. Reading it takes a hundred times as long as the rest of resolving a point.
class LinkFormula {
public:
    LinkFormula(const Setting& setting, const std::string& text)
        : formula_(read_link(text, setting.linkable)), evaluate_(formula_) {}

    [[nodiscard]] const std::vector<std::string>& sources() const { return formula_.settings; }
    double operator()(const std::vector<double>& values) const {
        const std::scoped_lock lock(mutex_);
        return evaluate_(values);
    }

private:
    Formula formula_;
    mutable std::mutex mutex_;
    mutable Evaluator evaluate_;
};

class Linker {
public:
    explicit Linker(std::vector<Value>& values) : values_(values) {}

    WorkedLinks run() {
        for (const Setting& setting : settings()) work_out(setting);
        return std::move(out_);
    }

private:
    Value& value_of(const Setting& setting) { return values_[setting_index(setting)]; }

    void refuse(const std::string& reason) {
        if (out_.refusal.empty()) out_.refusal = reason;
    }

    void refuse_circle(const Setting& again) {
        std::vector<std::string> steps;
        for (auto link = std::ranges::find(open_, &again); link != open_.end(); ++link)
            steps.push_back((*link)->key + " = " + value_text(value_of(**link)));
        refuse(fmt::format("{} {}: set {} to a number", listed(steps),
                           steps.size() > 1 ? "depend on each other" : "depends on itself",
                           steps.size() > 1 ? "one of them" : again.key));
    }

    /// The number that a link gets for that setting; NaN if the setting is not a number.
    double number_of(const Setting& source, const std::string& link) {
        work_out(source);
        const Value& value = value_of(source);
        if (const auto* number = std::get_if<double>(&value)) return *number;
        if (source.words_are_keys && !source.is_link(value)) return number_of(setting_named(value_text(value)), link);
        refuse(fmt::format("{} needs one number for {}, which is {}", link, source.key, value_text(value)));
        return NAN;
    }

    void work_out(const Setting& setting) {
        if (!setting.is_link(value_of(setting))) return;
        if (std::ranges::count(open_, &setting) > 0) return refuse_circle(setting);
        static Memo<std::string, LinkFormula> memo(64);
        Link link{&setting, value_text(value_of(setting))};
        const auto formula = memo.get(link.formula, [&] { return LinkFormula(setting, link.formula); });
        const std::string words = setting.key + " = " + link.formula;
        std::vector<double> numbers;
        open_.push_back(&setting);
        for (const std::string& key : formula->sources())
            numbers.push_back(number_of(*link.sources.emplace_back(&setting_named(key)), words));
        open_.pop_back();
        const double result = (*formula)(numbers);
        const auto number = setting.from_formula(result);
        if (!std::isfinite(result)) {
            refuse(words + " is not finite");
        } else if (!number) {
            refuse(fmt::format("{} gives {:.6g}, and {} must be from {:g} to {:g}", words, result, setting.key,
                               setting.range.least, setting.range.most));
        }
        value_of(setting) = number ? *number : setting.fallback;
        out_.links.push_back(std::move(link));
    }

    std::vector<Value>& values_;
    std::vector<const Setting*> open_;
    WorkedLinks out_;
};

}  // namespace

WorkedLinks work_out_links(std::vector<Value>& values) {
    return Linker(values).run();
}

}  // namespace descent
