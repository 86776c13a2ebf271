// The study that the window edits, with its undo history, its file and what is selected in it.
#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>

#include "core/io/study_file.hpp"
#include "core/study/truth_fallback.hpp"

namespace descent {

class Document : public QObject {
    Q_OBJECT
public:
    /// Edits that continue a gesture (a drag, a run of typing) join into one undo step, until endGesture.
    enum class Step { own, gesture };

    explicit Document(StudyFile file, const QString& path = {});

    [[nodiscard]] const Study& study() const { return state_.study; }
    [[nodiscard]] const std::shared_ptr<const RowStore>& savedRows() const { return state_.file->rows; }
    /// Where Save writes; empty if it must ask.
    [[nodiscard]] const QString& path() const { return state_.file->path; }
    /// Moving the cursor is no modification.
    [[nodiscard]] bool modified() const;
    QUndoStack& history() { return history_; }

    /// If the change throws InputError or leaves an invalid study, nothing changes and `refused` says why.
    bool edit(const QString& name, const std::function<void(Study&)>& change, Step step = Step::own);
    void endGesture() { ++gesture_; }
    /// Another study in this one's place, as an undo step.
    void load(StudyFile file, const QString& path = {}, bool unsaved = false);
    void markSaved(const QString& path, std::size_t fingerprint);
    /// Of its file, as it was last read or written here.
    [[nodiscard]] std::size_t fingerprint() const { return state_.file->fingerprint; }
    /// From now on, a title or description that is this study's goes once it is untrue.
    void inheritTextFrom(std::shared_ptr<const Study> original) { state_.file->textSource = std::move(original); }

    /// As the selected curve sees it; for a swept setting, the computed value at which the cursor stands.
    [[nodiscard]] Value value(const std::string& key) const;
    [[nodiscard]] Resolved resolved() const;
    /// Whether setting it changes only the selected curve.
    [[nodiscard]] bool belongsToCurve(const std::string& key) const;
    /// A swept setting takes the nearest value at which the selected curve is computed.
    bool set(const Overrides& values, Step step = Step::own);

    [[nodiscard]] int curve() const { return curve_; }
    /// None stands for the median run, wherever the cursor is.
    [[nodiscard]] std::optional<int> run() const { return run_; }
    void select(int curve, std::optional<int> run);

    /// A function that brings the present study back, with its file and its unsaved changes, and empties the history.
    [[nodiscard]] std::function<void()> bookmark();
    /// Whether the user's own study waits behind a bookmark.
    [[nodiscard]] bool setAside() const { return setAside_; }

signals:
    /// Just before a bookmark sets the user's study aside.
    void settingAside();
    /// The study or the selection.
    void changed();
    /// Comes before `changed` when the study is a different one, not an edit of the last.
    void replaced();
    void refused(const QString& reason);
    /// Data was chosen as the inputs, and there is none yet.
    void dataWanted();
    /// An edit has changed more than it was asked to.
    void adjusted(const QString& notice);

private:
    struct FileState {
        QString path;
        std::optional<StudyContents> saved;
        std::shared_ptr<const RowStore> rows;
        std::size_t fingerprint;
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
};

}  // namespace descent
