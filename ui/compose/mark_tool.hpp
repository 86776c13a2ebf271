// Places and drags the user's text, arrows and regions, in the data's coordinates.
#pragma once

#include "ui/compose/figure_text_editor.hpp"

namespace descent {

class MarkTool : public QObject {
    Q_OBJECT
public:
    MarkTool(Document& document, FigureView& plot, FigureTextEditor& words);

    /// The next press on a plot starts a mark of this kind; empty for none.
    void arm(const std::string& kind);
    /// At once, and in a handy size.
    void place(const std::string& kind, const QPointF& position);
    /// Its number in the view.
    [[nodiscard]] std::optional<int> markAt(const QPointF& position) const;

signals:
    /// A right click that did not pan.
    void menuWanted(const QPointF& position);
    /// What to do next; empty when it is done.
    void prompted(const QString& text);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    /// Which of a mark's two points a drag moves.
    struct DragHandle {
        int mark;
        std::size_t panel;
        bool at;
        bool to;
        std::optional<std::size_t> only;  ///< 0 for x, 1 for y.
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
    bool creating_ = false;  ///< The held mark is being made.
    QPointF pressedAt_;
    std::array<QPointF, 2> pointsAtPress_;
};

}  // namespace descent
