// A study with its results, figure and caption.
#pragma once

#include "core/io/study_file.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/report/theory_curves.hpp"
#include "core/run/runner.hpp"
#include "tests/core/support.hpp"

namespace descent {

struct DrawnStudy {
    explicit DrawnStudy(Study given, std::optional<double> memory = std::nullopt)
        : study(std::move(given)),
          results(Runner(2, memory).run(study)),
          figure(study_figure(study, results, study_theory(study, results.plan))),
          caption(descent::caption(study, results, figure)) {}

    /// The first mark whose label starts so. Throws if there is none.
    [[nodiscard]] const Mark& mark(const std::string& label) const {
        for (const Panel& panel : figure.panels) {
            for (const Mark& found : panel.marks) {
                if (found.label.starts_with(label)) return found;
            }
        }
        throw std::runtime_error("no mark is labelled " + label);
    }

    Study study;
    Results results;
    Figure figure;
    std::string caption;
};

inline Study fault_sample(const std::string& name) {
    return load_study("tests/samples/faults/" + name + ".json").study;
}

}  // namespace descent
