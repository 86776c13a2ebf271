#include "ui/document/document.hpp"

#include "core/errors.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/text.hpp"

namespace descent {

class Document::Command : public QUndoCommand {
public:
    Command(Document& document, State after, const QString& name, int gesture)
        : QUndoCommand(name),
          document_(document),
          before_(document.state_),
          after_(std::move(after)),
          gesture_(gesture) {}

    void undo() override { document_.apply(before_); }
    void redo() override { document_.apply(after_); }
    [[nodiscard]] int id() const override { return gesture_; }
    bool mergeWith(const QUndoCommand* other) override {
        if (other->text() != text()) return false;
        after_ = static_cast<const Command*>(other)->after_;
        return true;
    }

private:
    Document& document_;
    State before_;
    State after_;
    int gesture_;
};

Document::Document(StudyFile file, const QString& path)
    : state_{file.study, std::make_shared<Origin>(Origin{path, file.study.contents(), std::move(file.results)})} {
    history_.setUndoLimit(1000);
}

bool Document::modified() const {
    return state_.origin->saved != study().contents();
}

void Document::apply(const State& state) {
    const bool other = state.origin != state_.origin;
    state_ = state;
    curve_ = other ? 0 : std::clamp(curve_, 0, std::max(0, static_cast<int>(study().curves.size()) - 1));
    run_ = other ? 0 : std::min(run_, study().runs - 1);
    if (other) emit replaced();
    emit changed();
}

bool Document::edit(const QString& name, const std::function<void(Study&)>& change, Step step) {
    State next = state_;
    try {
        change(next.study);
        next.study.validate();
    } catch (const InputError& error) {
        emit refused(qt(error.what()));
        return false;
    }
    if (next.study != study())
        history_.push(new Command(*this, std::move(next), name, step == Step::gesture ? gesture_ : -1));
    return true;
}

void Document::load(StudyFile file, const QString& path, bool unsaved) {
    auto origin = std::make_shared<Origin>(
        Origin{path, unsaved ? std::nullopt : std::optional(file.study.contents()), std::move(file.results)});
    history_.push(new Command(*this, {std::move(file.study), std::move(origin)}, tr("open study"), -1));
}

void Document::markSaved(const QString& path) {
    state_.origin->path = path;
    state_.origin->saved = study().contents();
    emit changed();
}

Value Document::value(const std::string& key) const {
    const auto cursor = study().cursor.find(key);
    return cursor != study().cursor.end() ? cursor->second : study().resolved(curve_)[key];
}

std::function<double(double)> Document::distanceFromCursor(const Sweep& sweep) const {
    const Value cursor = value(sweep.over);
    const double at = std::holds_alternative<double>(cursor) ? std::get<double>(cursor) : 0;
    return [at, logarithmic = sweep.logarithmic](double stop) {
        return std::abs(logarithmic ? std::log(stop + 1e-300) - std::log(at + 1e-300) : stop - at);
    };
}

bool Document::belongsToCurve(const std::string& key) const {
    if (study().curves.empty() || study().sweeps_over(key)) return false;
    return setting_named(key).of_curve() || study().curves[curve_].settings.contains(key);
}

bool Document::set(const Overrides& values, Step step) {
    const auto change = [&](Study& next) {
        for (const auto& [key, given] : values) {
            const Value checked = setting_named(key).checked(given);
            if (checked == value(key) && !study().sweeps_over(key)) continue;
            if (!belongsToCurve(key)) {
                next.set(key, checked);
            } else if (key == "model") {
                next.choose_model(curve_, value_text(checked));
            } else {
                next.curves[curve_].settings[key] = checked;
            }
            if (key == "truth") dropPresetWords(next);
        }
    };
    return edit(tr("change %1").arg(qt(values.contains("truth") ? "truth" : values.begin()->first)), change, step);
}

void Document::select(int curve, int run) {
    curve = std::clamp(curve, 0, std::max(0, static_cast<int>(study().curves.size()) - 1));
    run = std::clamp(run, 0, study().runs - 1);
    if (curve == curve_ && run == run_) return;
    curve_ = curve;
    run_ = run;
    emit changed();
}

}  // namespace descent
