#include "core/study/placed_samples.hpp"

#include <algorithm>

#include "core/base/errors.hpp"

namespace descent {

int own_sample_count(const Study& study, std::size_t curve) {
    return study.resolved(curve).own_samples().size();
}

std::string why_samples_are_fixed(const Study& study) {
    for (const Sweep& sweep : study.sweeps) {
        if (setting_named(sweep.over).of_random_samples || sweep.over == "d")
            return "The samples change along this sweep. To move them by hand, sweep a setting of the model.";
    }
    return {};
}

void place_samples(Study& study, std::size_t curve, const NumberRows& rows) {
    if (const std::string reason = why_samples_are_fixed(study); !reason.empty()) throw InputError(reason);
    if (rows.empty()) throw InputError("The last sample cannot be deleted.");
    const auto has_own_data = [](const Curve& any) {
        return !std::ranges::all_of(any.settings, [](const auto& own) { return setting_named(own.first).of_curve(); });
    };
    const bool alone = std::ranges::any_of(study.curves, has_own_data);
    (alone ? study.curves.at(curve).settings : study.settings)["samples"] = rows;
}

void use_random_samples(Study& study, std::size_t curve) {
    if (curve < study.curves.size() && study.curves[curve].settings.erase("samples") > 0) {
        if (study.settings.contains("samples")) study.curves[curve].settings["samples"] = NumberRows();
        return;
    }
    study.settings.erase("samples");
    study.parked.erase("samples");
}

std::string drop_outdated_samples(Study& study, const Study& before) {
    std::vector<std::size_t> outdated;
    for (std::size_t k = 0; study.curves.size() == before.curves.size() && k < study.curves.size(); ++k) {
        const Resolved then = before.resolved(k);
        if (then.own_samples().empty()) continue;
        const Resolved now = study.resolved(k);
        const auto changed = [&](const char* key) { return now[key] != then[key]; };
        if (!changed("samples") && (changed("inputs") || changed("d") || changed("task"))) outdated.push_back(k);
    }
    for (const std::size_t curve : outdated) use_random_samples(study, curve);
    return outdated.empty()
               ? ""
               : "Your samples were for another task, so random ones replace them. Undo brings yours back.";
}

}  // namespace descent
