// The study that the window edits, with its undo history, its file and what is selected in it.
#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>

#include "core/io/study_file.hpp"
#include "core/study/truth_fallback.hpp"
#include "core/views/controls/task_chooser.hpp"

namespace descent {

class Document : public QObject {
    Q_OBJECT
public:
    /// How an edit enters the undo history. `own` makes it a step of its own. `gesture` merges it with the other edits
    /// of the same drag or run of typing, until endGesture is called.
    enum class Step { own, gesture };

    explicit Document(StudyFile file, const QString& path = {});

    [[nodiscard]] const Study& study() const { return state_.study; }
    /// The results that came with the study's file; null if there are none.
    [[nodiscard]] const std::shared_ptr<const RowStore>& savedRows() const { return state_.file->rows; }
    /// The file that Save writes to. Empty if Save must ask for one.
    [[nodiscard]] const QString& path() const { return state_.file->path; }
    /// Whether the study differs from what was opened or last saved. The cursor's position does not count.
    [[nodiscard]] bool modified() const;
    QUndoStack& history() { return history_; }

    /// Applies the change as an undo step with that name, and returns true. If the change throws InputError or leaves
    /// an invalid study, nothing changes, `refused` is emitted with the reason, and the result is false.
    bool edit(const QString& name, const std::function<void(Study&)>& change, Step step = Step::own);
    /// Returns a function for a control to call with the text that was typed or chosen. It makes the edit, as above.
    auto editor(const QString& name, const std::function<void(Study&, const std::string&)>& change) {
        return [=, this](const std::string& text) { return edit(name, [&](Study& study) { change(study, text); }); };
    }
    void endGesture() { ++gesture_; }
    /// Replaces the study by another one, as an undo step. With `unsaved`, the new study counts as modified.
    void load(StudyFile file, const QString& path = {}, bool unsaved = false);
    /// Adds that file's study as further rows of the figure, as an undo step. Its results join the saved ones.
    void addBelow(const StudyFile& file);
    void markSaved(const QString& path, std::size_t fingerprint);
    /// The hash of the study's file as this window last read or wrote it. It reveals changes by other programs.
    [[nodiscard]] std::size_t fingerprint() const { return state_.file->fingerprint; }
    /// Declares that the title and the description were written for `original`. Later edits remove them once they are
    /// no longer true of the study (see update_inherited_title). With null, they always stay.
    void inheritTextFrom(std::shared_ptr<const Study> original) { state_.file->textSource = std::move(original); }

    /// The setting's value for the selected curve. For a swept setting, it is the computed value nearest to the cursor.
    [[nodiscard]] Value value(const std::string& key) const;
    /// All settings of the selected curve, at the cursor.
    [[nodiscard]] Resolved resolved() const;
    /// Whether a change of this setting applies to the selected curve alone, and not to the whole study.
    [[nodiscard]] bool belongsToCurve(const std::string& key) const;
    /// Changes these settings in one edit, and returns whether it was accepted. Setting a swept setting moves the
    /// cursor to the nearest value at which the selected curve is computed.
    bool set(const Overrides& values, Step step = Step::own);
    /// Gives the study that entry of `task_choices`, and returns whether that was done.
    bool chooseTask(const std::string& key);

    [[nodiscard]] int curve() const { return curve_; }
    /// The selected run. Empty means the typical one.
    [[nodiscard]] std::optional<int> run() const { return run_; }
    void select(int curve, std::optional<int> run);

    /// Sets the user's study aside, for the preview of a lesson. Returns a function that brings it back, with its file
    /// and its unsaved changes, and clears the undo history.
    [[nodiscard]] std::function<void()> bookmark();
    /// Whether `bookmark` has set the user's study aside.
    [[nodiscard]] bool setAside() const { return setAside_; }

signals:
    /// Emitted just before `bookmark` sets the user's study aside.
    void settingAside();
    /// The study, the selected curve or the selected run has changed.
    void changed();
    /// Emitted before `changed` when another study has been loaded, as opposed to an edit of the same study.
    void replaced();
    void refused(const QString& reason);
    /// The user has chosen to learn from their data, but the study names no data file yet.
    void dataWanted();
    /// An edit needed a further change, such as another truth after a change of dimension. The notice explains it.
    void adjusted(const QString& notice);

private:
    /// What is known of the file that a study came from. All edits of one opened study share it, so undo does not take
    /// back a save.
    struct FileState {
        QString path;
        /// The study as it was opened or last saved. Empty if it has never been saved, as after a crash.
        std::optional<StudyContents> saved;
        std::shared_ptr<const RowStore> rows;
        std::size_t fingerprint;
        /// See inheritTextFrom.
        std::shared_ptr<const Study> textSource;
    };
    struct State {
        Study study;
        std::shared_ptr<FileState> file;
    };
    static State opened(StudyFile file, const QString& path, bool unsaved);
    void push(const QString& name, State next, int mergeId = -1);
    void apply(const State& state);

    State state_;
    QUndoStack history_;
    bool setAside_ = false;
    int gesture_ = 0;
    int curve_ = 0;
    std::optional<int> run_;
    TruthFallback truthFallback_;
    TaskChooser taskChooser_;
};

}  // namespace descent
