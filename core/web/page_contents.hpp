// What an exported web page carries for its engine, and what a reader has changed of it.
#pragma once

#include "core/base/text/json.hpp"
#include "core/plot/page/svg.hpp"
#include "core/run/plan.hpp"
#include "core/views/controls/setting_controls.hpp"

namespace descent {

/// All of a step that the reader can change.
struct StepState {
    Study study;
    int curve = 0;
    std::optional<int> run;  ///< If empty, the typical one.
    std::string inspector;   ///< The key of the open tab; empty if the step has no inspector.
    bool concealed = false;
    /// The reader's sketch on each panel. A NaN starts a new stroke.
    std::map<std::size_t, std::vector<Point>> guess;
};

/// A step of a lesson, or the one step of an exported study.
struct PageStep {
    StepState start;
    LessonControls controls;
    bool shows_plot = true;
    /// The study as a file that has its results too; empty if the page does not carry them.
    std::string saved;
};

struct PageContents {
    std::string name;  ///< For the files that the reader downloads.
    std::vector<PageStep> steps;
    /// Whether a page of text follows the last step.
    bool has_closing = false;
    /// Whether the page contains its data files. If not, the reader must load them.
    bool carries_data = false;
    FontWidths font;
};

Json contents_to_json(const PageContents& contents);
PageContents contents_from_json(const Json& json);

Json font_to_json(const FontWidths& font);
FontWidths font_from_json(const Json& json);

/// Where the reader is, and the state of every step.
struct PageState {
    int step = 0;
    std::vector<StepState> steps;

    static PageState at_start_of(const PageContents& contents);
};

/// The text that follows the # in the page's address. It holds only what differs from the start, and is empty if
/// nothing does.
std::string link_to(const PageState& state, const PageContents& contents);
/// Throws InputError.
PageState state_of_link(const std::string& link, const PageContents& contents);

}  // namespace descent
