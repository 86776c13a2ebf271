// Lets the user drag, add and delete the samples on the inspector's picture of a fit.
#pragma once

#include <QTimer>
#include <optional>

#include "core/views/inspector/sample_handles.hpp"
#include "ui/charts/figure_view.hpp"
#include "ui/document/document.hpp"

namespace descent {

/// The samples enter the study when the pointer rests or lets go, since that starts all of its fits again.
class SampleEditor : public QObject {
    Q_OBJECT

public:
    SampleEditor(Document& document, FigureView& view);

    /// Takes the samples of the picture on show. If it has none to move, `whyNot` may say why. During a drag, the
    /// samples in hand stay.
    void follow(const std::optional<SampleHandles>& handles, const std::string& whyNot);
    /// During a drag: the x and y axes at its start. The picture must keep them, so that the sample stays under the
    /// pointer.
    [[nodiscard]] std::optional<std::pair<Axis, Axis>> heldAxes() const;

signals:
    /// Emitted before the first change of each drag or other edit.
    void beginning();
    /// The fit to these samples should be shown at once.
    void changed(const descent::NumberRows& samples);
    void dragEnded();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct Drag {
        int sample;
        QPointF start;
        QPointF offset;  ///< From the pointer to the sample's centre.
        std::pair<Axis, Axis> axes;
        bool moved = false;
    };

    [[nodiscard]] std::string whyNot() const;
    [[nodiscard]] std::optional<int> sampleAt(const QPointF& position) const;
    bool press(const QMouseEvent& event);
    bool movePointer(const QMouseEvent& event);
    bool release(const QMouseEvent& event);
    bool doubleClick(const QMouseEvent& event);
    void commitDrag();
    void offerMenu(const QPointF& position);
    /// Changes the samples in one undo step.
    void edit(const QString& name, const std::function<void(SampleHandles&)>& change);

    Document& document_;
    FigureView& view_;
    std::optional<SampleHandles> handles_;
    std::string whyNot_;
    std::optional<Drag> drag_;
    QPointF rightPress_;
    QTimer rest_;
};

}  // namespace descent
