// Places and drags the user's text, arrows and regions, in the data's coordinates.
#pragma once

#include "ui/compose/figure_text_editor.hpp"

namespace descent {

class MarkTool : public QObject {
    Q_OBJECT
public:
    MarkTool(Document& document, FigureView& plot, FigureTextEditor& words);

    /// Makes the next mouse press on a plot start a mark of this kind. An empty kind cancels that.
    void arm(const std::string& kind);
    /// Places a mark of a default size at that position, without waiting for a drag.
    void place(const std::string& kind, const QPointF& position);
    /// Returns the index, among the view's marks, of the mark at that position.
    [[nodiscard]] std::optional<int> markAt(const QPointF& position) const;

signals:
    /// The user has right-clicked without dragging.
    void menuWanted(const QPointF& position);
    /// An instruction for the status bar. It is empty when there is nothing left to do.
    void prompted(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// What a drag moves: the mark's point `at`, its point `to`, or both.
    struct DragHandle {
        int mark;
        std::size_t panel;
        bool at;
        bool to;
        std::optional<std::size_t> only;  ///< If set, the drag changes only this coordinate: 0 for x, 1 for y.
    };
    [[nodiscard]] std::optional<DragHandle> handleAt(const QPointF& position) const;
    [[nodiscard]] std::array<double, 2> dataAt(std::size_t panel, const QPointF& position) const;
    void start(const std::string& kind, const QPointF& position);
    void dragTo(const QPointF& position);
    void release(const QPointF& position);
    bool press(const QMouseEvent& event);

    Document& document_;
    FigureView& plot_;
    FigureTextEditor& words_;
    std::string armed_;
    std::optional<DragHandle> dragged_;
    bool creating_ = false;  ///< The dragged mark has only just been created.
    QPointF pressedAt_;
    std::array<QPointF, 2> pointsAtPress_;
};

}  // namespace descent
