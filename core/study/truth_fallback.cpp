#include "core/study/truth_fallback.hpp"

#include <algorithm>
#include <regex>

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {

namespace {

bool about_truth(const Overrides::value_type& given) {
    return setting_named(given.first).group == Setting::Group::truth;
}

std::vector<Overrides> truths_of(const Study& study) {
    std::vector<Overrides> out = {study.settings};
    for (const Curve& curve : study.curves) out.push_back(curve.settings);
    for (Overrides& layer : out) std::erase_if(layer, std::not_fn(about_truth));
    return out;
}

Study with_truths(Study study, const std::vector<Overrides>& truths) {
    for (std::size_t k = 0; k < truths.size(); ++k) {
        Overrides& layer = k == 0 ? study.settings : study.curves[k - 1].settings;
        std::erase_if(layer, about_truth);
        layer.insert(truths[k].begin(), truths[k].end());
    }
    return study;
}

/// The truths of all curves that have one, at both ends of the sweeps.
std::vector<TruthOptions> stated_truths(const Study& study) {
    std::vector<TruthOptions> out;
    for (const bool last : {false, true}) {
        Overrides point;
        for (const Sweep& sweep : study.sweeps) point[sweep.over] = last ? sweep.grid().back() : sweep.grid().front();
        for (std::size_t curve = 0; curve < study.curves.size(); ++curve) {
            const Resolved values = study.resolved(curve, point);
            if (values.has_truth()) out.push_back(values.stated_truth());
        }
    }
    return out;
}

std::vector<InputSpace> spaces_of(const Study& study) {
    std::vector<InputSpace> out;
    for (const TruthOptions& truth : stated_truths(study)) {
        if (std::ranges::count(out, truth.space) == 0) out.push_back(truth.space);
    }
    return out;
}

bool truths_work(const Study& study) {
    try {
        for (const TruthOptions& truth : stated_truths(study)) ground_truth(truth);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void raise_dimension(Study& study, double least) {
    const auto raise = [least](Overrides& layer) {
        if (auto* d = layer.contains("d") ? std::get_if<double>(&layer["d"]) : nullptr) *d = std::max(*d, least);
    };
    raise(study.settings);
    raise(study.cursor);
    for (Curve& curve : study.curves) raise(curve.settings);
    for (Sweep& sweep : study.sweeps) {
        if (sweep.over != "d") continue;
        for (double& d : sweep.values) d = std::max(d, least);
        if (sweep.values.empty())
            std::tie(sweep.from, sweep.to) = std::pair(std::max(sweep.from, least), std::max(sweep.to, least));
    }
}

/// Adapts a formula to other inputs. The angle becomes the first coordinate, scaled to a similar range, and a
/// coordinate that no longer exists becomes the last one. On the circle, x becomes u.
std::string rewritten(const std::string& formula, const InputSpace& space) {
    std::string text = std::regex_replace(formula, std::regex("theta|θ"), space.law->normal ? "(u)" : "(pi*u)");
    if (space.circle()) text = std::regex_replace(text, std::regex(R"((^|[^a-z])x(?![a-z0-9]))"), "$1u");
    const std::regex coordinate("x([0-9]{1,5})");
    std::string out;
    for (std::smatch found; std::regex_search(text, found, coordinate); text = found.suffix())
        out += found.prefix().str() + "x" + std::to_string(std::min(std::stoi(found[1]), space.d));
    return std::regex_replace(out + text, std::regex(R"(\((\((?:pi\*)?u\))\))"), "$1");
}

/// Truths that could replace these, from the most to the least similar.
std::vector<std::vector<Overrides>> stand_ins(std::vector<Overrides> truths, const InputSpace& space) {
    std::vector<std::vector<Overrides>> out = {truths};
    const auto then = [&](const auto& change) {
        std::ranges::for_each(truths, change);
        out.push_back(truths);
    };
    then([&](Overrides& layer) {
        if (layer.contains("truth")) layer["truth"] = rewritten(value_text(layer["truth"]), space);
    });
    for (const char* key : {"truth_as", "drop_below", "truth", "normalize"})
        then([&](Overrides& layer) { layer.erase(key); });
    return out;
}

}  // namespace

std::string TruthFallback::follow(Study& study, const Study& before) {
    if (study.same_work(before)) return {};
    const std::vector<Overrides> now = truths_of(study);
    const std::vector<InputSpace> spaces = spaces_of(study);
    const std::vector<InputSpace> earlier = spaces_of(before);
    if (spaces.empty() || spaces == earlier) return {};
    InputSpace narrowest = std::ranges::min(spaces, {}, &InputSpace::d);
    std::string notice;
    if (narrowest.d < narrowest.law->least_d && std::ranges::count(earlier, narrowest.law, &InputSpace::law) == 0) {
        narrowest.d = narrowest.law->least_d;
        raise_dimension(study, narrowest.d);
        notice = capitalised(narrowest.law->name) + " need d ≥ " + std::to_string(narrowest.d) + ", so d was raised. ";
    }
    if (now != truths_of(before)) return notice;  // The user has chosen the truth too.
    if (now != stand_in_) own_ = now;
    for (const std::vector<Overrides>& truths : stand_ins(own_, narrowest)) {
        const Study tried = with_truths(study, truths);
        if (!truths_work(tried)) continue;
        study = tried;
        stand_in_ = truths;
        if (truths == own_) return notice;
        return notice + "The formula does not work on these inputs, so " +
               in_quotes(stated_truths(study).front().formula) + " is used until it works again.";
    }
    return notice;
}

}  // namespace descent
