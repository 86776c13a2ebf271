// Where the single-index network's results would mislead.
#include <fmt/format.h>

#include <algorithm>

#include "core/learning/losses/loss.hpp"
#include "core/learning/models/single_index/single_index.hpp"
#include "core/learning/probes/metrics.hpp"
#include "core/tasks/formula/ground_truth.hpp"

namespace descent {
namespace {

// The loss's curvature in the direction grows like the labels' variance. For relu, tanh and u³ at d = 10 and n = 500,
// all runs recover while the step times that variance lies between 0.06 and 0.56; few do at 0.003, or from 1 on.
FitWarning warning_about_step(const SingleIndexModel& model, const Problem& problem) {
    const auto truth = problem.task->classes() == 0 ? problem.truth() : nullptr;
    if ((truth && truth->constant()) || !model.loss->quadratic) return {};
    const double power = problem.task->null_risk();
    const double spread = power - (truth ? truth->moments().mean * truth->moments().mean : 0);
    const double scaled = SingleIndexModel::scaled_power(label_power(problem), label_power(problem) - (power - spread));
    const double variance = spread / (model.scale_labels ? scaled : 1);
    const double longest = std::ranges::max(model.step_sizes) * variance;
    const bool too_long = std::ranges::min(model.step_sizes) * variance > 0.7;
    // Small batches need short steps.
    const bool too_short =
        longest < 0.01 &&
        (variance < 0.1 || (longest * model.steps.value() < 10 && model.sampling.full_batch(problem)));
    if (model.steps == 0 || (!too_long && !too_short)) return {};
    const std::string cause =
        fmt::format("the step is too {} for the labels' size (variance {:.2g}), so runs may miss the direction: ",
                    too_long ? "long" : "short", variance);
    const std::string topic = too_long ? "long step" : "short step";
    const std::string usual = fmt::format("set step_size to {}", SingleIndexModel::usual_step);
    if (variance > 0.2 && variance < 2.5) return {topic, cause + usual + "."};
    const bool has_usual_step = std::ranges::count(model.step_sizes, SingleIndexModel::usual_step) > 0;
    const std::string rest = has_usual_step || !model.sampling.full_batch(problem) ? "." : ", and " + usual + ".";
    if (model.scale_labels)
        return {topic, cause + (too_long ? "lower step_size." : "the labels are mostly noise, so raise step_size.")};
    if (spread < 0.2 * power) return {topic, cause + "subtract the truth's mean and turn on normalize" + rest};
    return {.topic = topic,
            .text = cause + "turn on scale_labels" + (truth ? ", or turn on normalize" : "") + rest,
            .remedy = "scale_labels"};
}

std::string warning_about_direction(const GroundTruth& truth) {
    if (truth.repeats_on_circle())
        return "this truth is periodic on the circle, so several directions explain it equally well, but the "
               "correlation |m| and recovery count only one of them: raise d.";
    if (truth.direction().size() > 0 && !truth.constant()) return {};
    return "the truth has no single direction to find, so the correlation |m| and recovery are measured against x1: "
           "write the truth as a function of u.";
}

// Labels call drop_below s, as Bietti et al. do.
std::string warning_about_exponent(const Problem& problem, const GroundTruth& truth) {
    const int dropped = truth.options().drop_below;
    if (dropped == 0 || !problem.standard_normal() || !problem.has_link()) return {};
    const auto exponent = information_exponent(truth.coefficients(64), truth.moments().null_risk);
    if (!exponent || *exponent == dropped) return {};
    return fmt::format(
        "s is not the information exponent here (that is {}), since the truth has no term of degree {}: set drop_below "
        "to {}.",
        *exponent, dropped, *exponent);
}

}  // namespace

std::vector<FitWarning> SingleIndexModel::warnings(const Problem& problem) const {
    std::vector<FitWarning> out = {warning_about_step(*this, problem)};
    if (const auto truth = problem.truth())
        out.insert(out.end(), {{"direction", warning_about_direction(*truth), &metric::correlation},
                               {"exponent", warning_about_exponent(problem, *truth)}});
    if ((train_biases || step_ratio != usual_step_ratio) && steps <= warmup) {
        out.push_back({.topic = "warm-up",
                       .text = "training ends during the warm-up, in which only the direction moves, so step_ratio and "
                               "train_biases change nothing: raise steps, or lower warmup.",
                       .only_if_everywhere = true});
    }
    std::erase_if(out, [](const FitWarning& warning) { return warning.text.empty(); });
    return out;
}

}  // namespace descent
