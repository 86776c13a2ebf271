#include "ui/document/document.hpp"

#include "core/base/errors.hpp"
#include "core/base/text/spelling.hpp"
#include "core/report/inherited_titles.hpp"
#include "core/study/placed_samples.hpp"
#include "core/tasks/data/data_settings.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/document/undo_step.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

Value nearestSweptValue(const Study& study, int curve, const std::string& key, const Value& value) {
    const auto sweep = std::ranges::find(study.sweeps, key, &Sweep::over);
    if (sweep == study.sweeps.end()) return value;
    const std::vector<double> values = swept_values(study, curve, sweep - study.sweeps.begin());
    return values.empty() ? value : std::ranges::min(values, {}, [&](double swept) {
        return sweep->distance(swept, number_or_zero(value));
    });
}

}  // namespace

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
    if (other) truthFallback_ = {};
    if (other) taskChooser_ = {};
    if (other) emit replaced();
    emit changed();
}

bool Document::edit(const QString& name, const std::function<void(Study&)>& change, Step step) {
    State next = state_;
    std::string notice;
    try {
        change(next.study);
        notice = drop_outdated_samples(next.study, study());
        next.study.validate();
        notice = trimmed(notice + " " + truthFallback_.follow(next.study, study()));
        next.study.park_unread(study());
        next.study.validate();
        if (next.file->textSource) update_inherited_title(next.study, study(), *next.file->textSource);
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
    const auto cursor = study().cursor.find(key);
    if (!belongsToCurve(key) && study().parked.contains(key)) return study().parked.at(key);
    return nearestSweptValue(
        study(), curve_, key,
        cursor != study().cursor.end() ? cursor->second : study().resolved(curve_).as_given(setting_named(key)));
}

Resolved Document::resolved() const {
    Overrides point;
    for (const Sweep& sweep : study().sweeps) point[sweep.over] = value(sweep.over);
    return study().resolved(curve_, point);
}

bool Document::belongsToCurve(const std::string& key) const {
    if (study().curves.empty() || study().sweeps_over(key)) return false;
    return setting_named(key).of_curve() || study().curves[curve_].settings.contains(key);
}

bool Document::chooseTask(const std::string& key) {
    if (lacks_file_for(Resolved({&study().parked, &study().settings}), key)) {
        emit dataWanted();
        return false;
    }
    return edit(tr("change task"), [&](Study& next) { taskChooser_.choose(next, key); });
}

bool Document::set(const Overrides& values, Step step) {
    const auto change = [&](Study& next) {
        for (const auto& [key, given] : values) {
            const Value checked = setting_named(key).checked(given);
            if (checked == value(key) && !study().sweeps_over(key)) continue;
            if (study().sweeps_over(key) && !std::holds_alternative<double>(checked))
                throw InputError(key + " is swept, so it takes only numbers: sweep another setting first");
            if (!belongsToCurve(key)) {
                next.set(key, nearestSweptValue(next, curve_, key, checked));
            } else if (key == "model") {
                next.choose_model(curve_, value_text(checked));
            } else {
                next.curves[curve_].settings[key] = checked;
            }
        }
    };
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
