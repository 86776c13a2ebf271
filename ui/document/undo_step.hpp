// One step in the undo history of a study or a lesson.
#pragma once

#include <QUndoCommand>
#include <functional>

namespace descent {

/// `undo` restores the whole state from before the edit, and `redo` the whole state after it. Consecutive steps with
/// the same name and the same `mergeId` become one step; a `mergeId` of −1 never merges.
class UndoStep : public QUndoCommand {
public:
    UndoStep(const QString& name, int mergeId, std::function<void()> undo, std::function<void()> redo)
        : QUndoCommand(name), mergeId_(mergeId), undo_(std::move(undo)), redo_(std::move(redo)) {}

    void undo() override { undo_(); }
    void redo() override { redo_(); }
    [[nodiscard]] int id() const override { return mergeId_; }
    bool mergeWith(const QUndoCommand* next) override {
        if (next->text() != text()) return false;
        redo_ = static_cast<const UndoStep*>(next)->redo_;
        return true;
    }

private:
    int mergeId_;
    std::function<void()> undo_;
    std::function<void()> redo_;
};

}  // namespace descent
