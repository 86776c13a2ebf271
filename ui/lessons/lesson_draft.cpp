#include "ui/lessons/lesson_draft.hpp"

#include <QFileInfo>

#include "core/base/errors.hpp"
#include "core/io/data_records.hpp"
#include "ui/document/undo_step.hpp"

namespace descent {

LessonDraft::LessonDraft() {
    history_.setUndoLimit(300);
    load();
}

void LessonDraft::push(const QString& name, State next, bool typing) {
    if (next.lesson == lesson()) return;
    const int mergeId = typing ? next.selected + 1 : -1;
    const auto undo = [this, state = state_] { apply(state); };
    history_.push(new UndoStep(name, mergeId, undo, [this, state = std::move(next)] { apply(state); }));
}

void LessonDraft::apply(const State& state) {
    state_ = state;
    emit changed();
}

void LessonDraft::select(int step) {
    if (step < 0 || step >= std::ssize(lesson().steps) || std::exchange(state_.selected, step) == step) return;
    emit changed();
}

void LessonDraft::edit(const QString& name, const std::function<void(Lesson&)>& change, bool typing) {
    State next = state_;
    change(next.lesson);
    push(name, std::move(next), typing);
}

void LessonDraft::addStep(const LessonStep& view) {
    if (lesson().steps.size() >= most_lesson_steps)
        throw InputError("a lesson has at most " + std::to_string(most_lesson_steps) + " steps");
    State next = state_;
    LessonStep& step = *next.lesson.steps.insert(next.lesson.steps.begin() + ++next.selected, view);
    step.title = std::exchange(step.study.title, {});
    step.answer = std::exchange(step.study.description, {});
    if (step.title.empty()) step.title = tr("Step %1").arg(next.lesson.steps.size()).toStdString();
    push(tr("add step"), std::move(next));
}

void LessonDraft::removeStep() {
    if (step() == nullptr) return;
    State next = state_;
    next.lesson.steps.erase(next.lesson.steps.begin() + selected());
    next.selected = std::min(selected(), static_cast<int>(next.lesson.steps.size()) - 1);
    push(tr("remove step"), std::move(next));
}

void LessonDraft::moveStep(int by) {
    State next = state_;
    next.selected += by;
    if (step() == nullptr || next.selected < 0 || next.selected >= std::ssize(lesson().steps)) return;
    std::swap(next.lesson.steps[selected()], next.lesson.steps[next.selected]);
    push(tr("move step"), std::move(next));
}

void LessonDraft::load(std::optional<Lesson> lesson, const QString& path) {
    saved_ = std::move(lesson).value_or(Lesson{.title = tr("My lesson").toStdString(), .markdown = true, .math = true});
    state_ = {saved_, saved_.steps.empty() ? -1 : 0};
    path_ = path;
    history_.clear();
    emit changed();
}

Lesson LessonDraft::checked() const {
    Lesson read = read_lesson(lesson_text(lesson(), path_.toStdString()));
    for (LessonStep& step : read.steps) anchor_data(step.study, path_.toStdString());
    return read;
}

void LessonDraft::markSaved(const QString& path) {
    saved_ = lesson();
    path_ = QFileInfo(path).absoluteFilePath();
    emit changed();
}

}  // namespace descent
