#include "ui/window/lecture.hpp"

#include "core/study/inherited_titles.hpp"

namespace descent {

Lecture::Lecture(Document& document, FileCommands& files, LessonPanel& panel, Stage& stage)
    : document_(document), files_(files), panel_(panel), stage_(stage) {
    connect(&panel, &LessonPanel::stepChanged, this, &Lecture::followStep);
    connect(&panel, &LessonPanel::revealed, this, &Lecture::followReveal);
    connect(&panel, &LessonPanel::guessCleared, &stage.plot(), &StudyPlot::clearGuess);
    connect(&files, &FileCommands::opening, &panel, &LessonPanel::leave);
    connect(&files, &FileCommands::aboutToDiscard, this, [this] {
        if (return_) panel_.leave();
    });
}

void Lecture::preview(const Lesson& lesson, int step) {
    if (!return_) return_ = document_.bookmark();
    panel_.start(lesson, step);
}

LessonStep Lecture::view() const {
    const Study& study = document_.study();
    LessonStep step{.study = study, .large = stage_.large(), .curve = document_.curve()};
    if (!stage_.inspector().isHidden()) step.inspector = stage_.inspector().tab().key;
    if (study.curves.size() > 1) step.controls.emplace_back("curves");
    for (const Sweep& sweep : study.sweeps) step.controls.push_back(sweep.over);
    return step;
}

void Lecture::stageFor(const LessonStep& step) {
    document_.select(step.curve, std::nullopt);
    stage_.revealPlot();
    if (!step.inspector.empty()) stage_.inspector().openTab(step.inspector);
    stage_.showInspector(!step.inspector.empty());
    stage_.enlarge(step.large);
}

void Lecture::followStep() {
    files_.setDisposable(running());
    if (running()) {
        shown_ = std::make_shared<const Study>(shown_study(*panel_.lesson(), *panel_.step()));
        stage_.conceal(panel_.concealed());
        document_.load({*shown_});
        document_.adoptWordsOf(nullptr);  // Its words are about the edits that it asks for too.
        document_.history().clear();      // Undo must not put another study under this step's text.
        staged_ = false;
        return followReveal();
    }
    stage_.conceal(false);
    stage_.plot().clearGuess();
    stage_.enlarge("");
    stage_.showInspector(true);
    const auto left = std::exchange(shown_, {});
    if (const auto back = std::exchange(return_, {})) {
        back();
        emit previewEnded();
    } else if (left) {
        document_.edit(tr("leave the lesson"), [&](Study& study) { follow_words(study, *left, *left); });
        document_.adoptWordsOf(left);
    }
    emit changed();
}

void Lecture::followReveal() {
    const LessonStep& step = *panel_.step();
    stage_.conceal(panel_.concealed());
    if (!panel_.concealed() && !staged_) {
        // A sketched guess is first seen against the curve; what is to be large waits for the answer.
        LessonStep now = step;
        if (stage_.plot().hasGuess() && !panel_.answered() && !step.answer.empty() && step.large != "plot")
            now.large.clear();
        staged_ = now.large == step.large;
        stageFor(now);
    }
    emit changed();
}

}  // namespace descent
