#include "ui/inspector/sample_editor.hpp"

#include <QMenu>
#include <QMouseEvent>

#include "core/study/placed_samples.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr int restMs = 150;
/// A press that moves less than this is a click, and leaves the samples random.
constexpr double leastDragPixels = 3;

}  // namespace

SampleEditor::SampleEditor(Document& document, FigureView& view) : QObject(&view), document_(document), view_(view) {
    view.viewport()->installEventFilter(this);
    rest_.setSingleShot(true);
    connect(&rest_, &QTimer::timeout, this, &SampleEditor::commitDrag);
    connect(&document, &Document::replaced, this, [this] {
        drag_.reset();
        follow(std::nullopt, {});
    });
}

void SampleEditor::follow(const std::optional<SampleHandles>& handles, const std::string& whyNot) {
    if (drag_) return;
    handles_ = handles;
    whyNot_ = whyNot;
    view_.setRing(std::nullopt);
}

std::optional<std::pair<Axis, Axis>> SampleEditor::heldAxes() const {
    return drag_ ? std::optional(drag_->axes) : std::nullopt;
}

std::string SampleEditor::whyNot() const {
    return handles_ ? why_samples_are_fixed(document_.study()) : whyNot_;
}

std::optional<int> SampleEditor::sampleAt(const QPointF& position) const {
    if (!handles_ || view_.panelAt(position) != 0 || !whyNot().empty()) return std::nullopt;
    const Panel& panel = view_.figure().panels.front();
    std::optional<int> nearest;
    double reach = 0.7 * view_.fontMetrics().height();
    for (int sample = 0; sample < handles_->size(); ++sample) {
        const Point place = handles_->place_of(sample);
        const bool shown = panel.x.contains(place.x) && panel.y.contains(place.y);
        if (const double distance = QLineF(view_.positionOf(0, place), position).length(); shown && distance < reach)
            std::tie(nearest, reach) = std::pair(sample, distance);
    }
    return nearest;
}

bool SampleEditor::eventFilter(QObject* /*watched*/, QEvent* event) {
    const auto mouse = [event]() -> const QMouseEvent& { return *static_cast<QMouseEvent*>(event); };
    switch (event->type()) {
        case QEvent::MouseButtonPress: return press(mouse());
        case QEvent::MouseMove: return movePointer(mouse());
        case QEvent::MouseButtonRelease: return release(mouse());
        case QEvent::MouseButtonDblClick: return doubleClick(mouse());
        default: return false;
    }
}

bool SampleEditor::press(const QMouseEvent& event) {
    if (drag_) return true;
    if (event.button() == Qt::RightButton) rightPress_ = event.position();
    const auto sample = sampleAt(event.position());
    if (!handles_ || event.button() != Qt::LeftButton) return false;
    // A drag that just misses a sample must not pan the picture.
    if (!sample) return whyNot().empty() && event.modifiers() == Qt::NoModifier;
    const Panel& panel = view_.figure().panels.front();
    drag_ = {*sample,
             event.position(),
             view_.positionOf(0, handles_->place_of(*sample)) - event.position(),
             {panel.x, panel.y}};
    document_.endGesture();
    view_.viewport()->setCursor(Qt::ClosedHandCursor);
    return true;
}

bool SampleEditor::movePointer(const QMouseEvent& event) {
    if (!drag_ || !handles_) {
        const auto sample = event.buttons() == Qt::NoButton ? sampleAt(event.position()) : std::nullopt;
        view_.viewport()->setCursor(sample ? Qt::OpenHandCursor : Qt::ArrowCursor);
        view_.setRing(handles_ && sample ? std::optional(handles_->place_of(*sample)) : std::nullopt);
        return sample.has_value();
    }
    if (!drag_->moved && QLineF(drag_->start, event.position()).length() >= leastDragPixels) {
        drag_->moved = true;
        emit beginning();
    }
    if (!drag_->moved || view_.figure().panels.empty()) return true;
    handles_->move(drag_->sample, view_.valueAt(0, event.position() + drag_->offset));
    view_.setRing(handles_->place_of(drag_->sample));
    rest_.start(restMs);
    emit changed(handles_->rows());
    return true;
}

void SampleEditor::commitDrag() {
    rest_.stop();
    if (!drag_ || !drag_->moved || !handles_) return;
    const NumberRows rows = handles_->rows();
    document_.edit(
        tr("move sample"), [&](Study& study) { place_samples(study, document_.curve(), rows); },
        Document::Step::gesture);
}

bool SampleEditor::release(const QMouseEvent& event) {
    if (!drag_) {
        if (event.button() == Qt::RightButton && QLineF(rightPress_, event.position()).length() < leastDragPixels)
            offerMenu(event.position());
        return false;
    }
    if (event.button() != Qt::LeftButton) return true;
    commitDrag();
    document_.endGesture();
    drag_.reset();
    view_.setRing(std::nullopt);
    view_.viewport()->setCursor(Qt::OpenHandCursor);
    emit dragEnded();
    return true;
}

bool SampleEditor::doubleClick(const QMouseEvent& event) {
    if (drag_) return true;
    if (event.button() != Qt::LeftButton || view_.panelAt(event.position()) != 0) return false;
    if (const auto sample = sampleAt(event.position())) {
        edit(tr("delete sample"), [&](SampleHandles& samples) { samples.remove(*sample); });
        return true;
    }
    if (view_.zoomed()) return false;  // The double click then resets the zoom, as on every plot.
    const Point at = view_.valueAt(0, event.position());
    edit(tr("add sample"), [&](SampleHandles& samples) { samples.add(at, samples.class_near(at)); });
    return true;
}

void SampleEditor::edit(const QString& name, const std::function<void(SampleHandles&)>& change) {
    if (!handles_) {
        if (!whyNot_.empty()) emit document_.adjusted(qt(whyNot_));
        return;
    }
    SampleHandles next = *handles_;
    const auto place = [&](Study& study) {
        change(next);
        place_samples(study, document_.curve(), next.rows());
    };
    if (!document_.edit(name, place)) return;
    emit beginning();
    follow(next, {});
    emit changed(next.rows());
}

void SampleEditor::offerMenu(const QPointF& position) {
    if (view_.panelAt(position) != 0 || (!handles_ && whyNot_.empty())) return;
    auto* menu = new QMenu(&view_);
    menu->setObjectName("samples.menu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // The picture may change while the menu is open, and its entries are about the samples that it was opened on.
    const auto add = [&](const QString& text, const QString& name, const std::function<void(SampleHandles&)>& change) {
        menu->addAction(text, this, [=, this, opened = handles_] {
            follow(opened, {});
            edit(name, change);
        });
    };
    const Point at = view_.valueAt(0, position);
    if (!handles_ || !whyNot().empty()) {
        menu->addAction(qt(whyNot()))->setEnabled(false);
    } else if (const auto found = sampleAt(position)) {
        const int sample = *found;
        add(tr("Delete this sample"), tr("delete sample"),
            [sample](SampleHandles& samples) { samples.remove(sample); });
        if (handles_->has_free_classes())
            add(tr("Give it the other class"), tr("change class"),
                [sample](SampleHandles& samples) { samples.switch_class(sample); });
    } else if (handles_->has_free_classes()) {
        for (const double label : {-1, 1})
            add(tr("Add a sample of class %1 here").arg(label < 0 ? "−1" : "+1"), tr("add sample"),
                [at, label](SampleHandles& samples) { samples.add(at, label); });
    } else {
        add(tr("Add a sample here"), tr("add sample"), [at](SampleHandles& samples) { samples.add(at, 1); });
    }
    menu->popup(view_.viewport()->mapToGlobal(position.toPoint()));
}

}  // namespace descent
