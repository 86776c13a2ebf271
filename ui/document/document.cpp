#include "ui/document/document.hpp"

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/tasks/data/data_settings.hpp"
#include "core/views/controls/study_edits.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/undo_step.hpp"
#include "ui/text.hpp"

namespace descent {

void Document::push(const QString& name, State next, int mergeId) {
    const auto undo = [this, state = state_] { apply(state); };
    history_.push(new UndoStep(name, mergeId, undo, [this, state = std::move(next)] { apply(state); }));
}

Document::State Document::opened(StudyFile file, const QString& path, bool unsaved) {
    auto fileState = std::make_shared<FileState>(
        FileState{path, unsaved ? std::nullopt : std::optional(file.study.contents()), std::move(file.results),
                  file.fingerprint, presetWithSameText(file.study)});
    return {std::move(file.study), std::move(fileState)};
}

Document::Document(StudyFile file, const QString& path) : state_(opened(std::move(file), path, false)) {
    history_.setUndoLimit(1000);
}

bool Document::modified() const {
    return state_.file->saved != study().contents();
}

void Document::apply(const State& state) {
    const bool other = state.file != state_.file;
    state_ = state;
    curve_ = other ? 0 : std::clamp(curve_, 0, std::max(0, static_cast<int>(study().curves.size()) - 1));
    run_ = other || !run_ ? std::nullopt : std::optional(std::min(*run_, study().runs - 1));
    if (other) {
        truthFallback_ = {};
        taskChooser_ = {};
        emit replaced();
    }
    emit changed();
}

bool Document::edit(const QString& name, const std::function<void(Study&)>& change, Step step) {
    State next = state_;
    std::string notice;
    try {
        change(next.study);
        notice = finish_edit(next.study, study(), truthFallback_, next.file->textSource.get());
    } catch (const InputError& error) {
        emit refused(qt(error.what()));
        return false;
    }
    if (next.study != study()) push(name, std::move(next), step == Step::gesture ? gesture_ : -1);
    if (!notice.empty()) emit adjusted(qt(notice));
    return true;
}

void Document::load(StudyFile file, const QString& path, bool unsaved) {
    push(tr("open study"), opened(std::move(file), path, unsaved));
}

void Document::addBelow(const StudyFile& file) {
    if (file.results) state_.file->rows = joined_rows(savedRows().get(), file.results.get());
    edit(tr("add study"), [&](Study& next) { next.add_below(file.study); });
}

void Document::markSaved(const QString& path, std::size_t fingerprint) {
    state_.file->fingerprint = fingerprint;
    state_.file->path = path;
    state_.file->saved = study().contents();
    emit changed();
}

Value Document::value(const std::string& key) const {
    return shown_value(study(), curve_, key);
}

Resolved Document::resolved() const {
    return resolved_at_cursor(study(), curve_);
}

bool Document::belongsToCurve(const std::string& key) const {
    return belongs_to_curve(study(), curve_, key);
}

bool Document::chooseTask(const std::string& key) {
    if (lacks_file_for(Resolved({&study().parked, &study().settings}), key)) {
        emit dataWanted();
        return false;
    }
    return edit(tr("change task"), [&](Study& next) { taskChooser_.choose(next, key); });
}

bool Document::set(const Overrides& values, Step step) {
    const auto change = [&](Study& next) { set_values(next, curve_, values); };
    const std::string what = values.contains("truth") ? "truth" : lower_case(setting_named(values.begin()->first).name);
    return edit(tr("change %1").arg(qt(what)), change, step);
}

std::function<void()> Document::bookmark() {
    emit settingAside();
    setAside_ = true;
    return [this, state = state_, curve = curve_, run = run_] {
        setAside_ = false;
        apply(state);
        select(curve, run);
        history_.clear();
    };
}

void Document::select(int curve, std::optional<int> run) {
    curve = std::clamp(curve, 0, std::max(0, static_cast<int>(study().curves.size()) - 1));
    if (run) run = std::clamp(*run, 0, study().runs - 1);
    if (curve == curve_ && run == run_) return;
    curve_ = curve;
    run_ = run;
    emit changed();
}

}  // namespace descent
