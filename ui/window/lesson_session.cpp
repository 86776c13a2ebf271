#include "ui/window/lesson_session.hpp"

#include "core/report/inherited_titles.hpp"

namespace descent {

LessonSession::LessonSession(Document& document, FileCommands& files, LessonPanel& panel, ViewArea& views)
    : document_(document), files_(files), panel_(panel), views_(views) {
    connect(&panel, &LessonPanel::stepChanged, this, &LessonSession::followStep);
    connect(&panel, &LessonPanel::revealed, this, &LessonSession::followReveal);
    connect(&panel, &LessonPanel::guessCleared, &views.plot(), &StudyPlot::clearGuess);
    connect(&files, &FileCommands::opening, &panel, &LessonPanel::leave);
    connect(&files, &FileCommands::aboutToDiscard, this, [this] {
        if (restoreStudy_) panel_.leave();
    });
}

void LessonSession::preview(const Lesson& lesson, int step) {
    if (!restoreStudy_) restoreStudy_ = document_.bookmark();
    panel_.start(lesson, step);
}

LessonStep LessonSession::view() const {
    const Study& study = document_.study();
    LessonStep step{.study = study, .large = views_.large(), .curve = document_.curve()};
    if (!views_.inspector().isHidden()) step.inspector = views_.inspector().tab().key;
    if (study.curves.size() > 1) step.controls.emplace_back("curves");
    for (const Sweep& sweep : study.sweeps) step.controls.push_back(sweep.over);
    return step;
}

void LessonSession::arrangeViewsFor(const LessonStep& step) {
    document_.select(step.curve, std::nullopt);
    views_.revealPlot();
    if (!step.inspector.empty()) views_.inspector().openTab(step.inspector);
    views_.showInspector(!step.inspector.empty());
    views_.enlarge(step.large);
}

std::vector<Pin> LessonSession::pinsFor(const LessonStep& step) const {
    std::vector<Pin> pins = step.study.view.pins;
    if (!shown_ || restoreStudy_ || shownLesson_ != panel_.lesson()->title) return pins;
    for (const Pin& pin : document_.study().view.pins) {
        if (pins.size() < most_pins && std::ranges::count(pinsOfStep_, pin) == 0) pins.push_back(pin);
    }
    return pins;
}

void LessonSession::followStep() {
    files_.setDisposable(running());
    if (running()) {
        Study study = shown_study(*panel_.lesson(), *panel_.step());
        study.view.pins = pinsFor(*panel_.step());
        shown_ = std::make_shared<const Study>(std::move(study));
        shownLesson_ = panel_.lesson()->title;
        pinsOfStep_ = panel_.step()->study.view.pins;
        views_.conceal(panel_.concealed());
        document_.load({*shown_});
        // The step's title and description must survive the edits that the step asks for.
        document_.inheritTextFrom(nullptr);
        document_.history().clear();  // Undo must not put another study under this step's text.
        viewsArranged_ = false;
        return followReveal();
    }
    views_.conceal(false);
    views_.plot().clearGuess();
    views_.enlarge("");
    views_.showInspector(true);
    const auto left = std::exchange(shown_, {});
    if (const auto restore = std::exchange(restoreStudy_, {})) {
        restore();
        emit previewEnded();
    } else if (left) {
        document_.edit(tr("leave the lesson"), [&](Study& study) { update_inherited_title(study, *left, *left); });
        document_.inheritTextFrom(left);
    }
    emit changed();
}

void LessonSession::followReveal() {
    const LessonStep& step = *panel_.step();
    views_.conceal(panel_.concealed());
    if (!panel_.concealed() && !viewsArranged_) {
        // If the class has sketched a guess, the plot stays in view beside it. The view that the step enlarges waits
        // until the answer is shown.
        LessonStep now = step;
        if (views_.plot().hasGuess() && !panel_.answered() && !step.answer.empty() && step.large != "plot")
            now.large.clear();
        viewsArranged_ = now.large == step.large;
        arrangeViewsFor(now);
    }
    emit changed();
}

}  // namespace descent
