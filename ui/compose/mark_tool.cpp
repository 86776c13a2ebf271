#include "ui/compose/mark_tool.hpp"

#include <QMouseEvent>

#include "core/plot/marks/user_marks.hpp"
#include "ui/compose/inline_edit.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

constexpr double handlePixels = 8;

double distanceBetween(const QPointF& a, const QPointF& b) {
    return QLineF(a, b).length();
}

}  // namespace

MarkTool::MarkTool(Document& document, FigureView& plot, FigureTextEditor& words)
    : QObject(&plot), document_(document), plot_(plot), words_(words) {
    plot.viewport()->installEventFilter(this);
    plot.installEventFilter(this);
    plot.setContextMenuPolicy(Qt::PreventContextMenu);
}

void MarkTool::arm(const std::string& kind) {
    armed_ = kind;
    plot_.viewport()->setCursor(kind.empty() ? Qt::ArrowCursor : Qt::CrossCursor);
    if (!kind.empty()) plot_.setFocus();
    emit prompted(kind.empty() ? QString()
                               : qt(part_named<Choice>(mark_kinds, kind, "mark").help) + tr(" Escape cancels."));
}

std::array<double, 2> MarkTool::dataAt(std::size_t panel, const QPointF& position) const {
    const auto [x, y] = plot_.valueAt(panel, position);
    // Six digits are far finer than a pixel, and still easy to read in the study's file.
    return {rounded_to_digits(x, 6), rounded_to_digits(y, 6)};
}

std::optional<MarkTool::DragHandle> MarkTool::handleAt(const QPointF& position) const {
    using enum Annotation::Kind;
    const Words* words = words_.wordsAt(position);
    for (std::size_t panel = 0; panel < plot_.figure().panels.size(); ++panel) {
        for (const Annotation& note : plot_.figure().panels[panel].annotations) {
            if (note.index < 0 || !plot_.figure().panels[panel].place_of(note) ||
                note.index >= std::ssize(document_.study().view.marks))
                continue;
            const QPointF at = plot_.positionOf(panel, note.at);
            const QPointF to = plot_.positionOf(panel, note.kind == text ? note.at : note.to);
            if (note.kind != text && distanceBetween(to, position) < handlePixels)
                return DragHandle{note.index, panel, false, true};
            const bool onWords =
                words != nullptr && words->owner.kind == Owner::Kind::mark && words->owner.index == note.index;
            if (onWords || distanceBetween(at, position) < handlePixels)
                return DragHandle{note.index, panel, true, onWords && note.kind == region};
            if (note.kind == arrow &&
                distanceBetween(at, position) + distanceBetween(position, to) < distanceBetween(at, to) + 1)
                return DragHandle{note.index, panel, true, true};
            // A region is grabbed only by its edges, so that a drag inside it still moves the cursor.
            if (note.kind != region || !QRectF(at, to).normalized().adjusted(-4, -4, 4, 4).contains(position)) continue;
            for (const bool first : {true, false}) {
                const QPointF off = (first ? at : to) - position;
                if (std::min(std::abs(off.x()), std::abs(off.y())) <= 4)
                    return DragHandle{note.index, panel, first, !first, std::abs(off.x()) <= 4 ? 0 : 1};
            }
        }
    }
    return std::nullopt;
}

std::optional<int> MarkTool::markAt(const QPointF& position) const {
    const auto handle = handleAt(position);
    return handle ? std::optional(handle->mark) : std::nullopt;
}

void MarkTool::start(const std::string& kind, const QPointF& position) {
    const auto panel = plot_.panelAt(position);
    const std::vector<descent::Panel>& panels = plot_.figure().panels;
    if (!panel || panels[*panel].study > 0) return;
    UserMark mark{.kind = kind,
                  .at = dataAt(*panel, position),
                  .anchor = anchor_of(panels[*panel], document_.study()),
                  .row = panels[*panel].subject};
    for (std::size_t k = 0; k < *panel; ++k) mark.panel += belongs_on_panel(mark, panels[k], document_.study()) ? 1 : 0;
    arm({});
    if (mark.is_text()) {
        const auto add = [mark](Study& study, const std::string& text) {
            study.view.marks.emplace_back(mark).text = text;
        };
        return editInline(plot_.viewport(), {position.toPoint(), QSize(1, 1)}, {}, tr("Text"),
                          document_.editor(tr("add text"), add));
    }
    mark.to = mark.at;
    document_.endGesture();
    if (!document_.edit(
            tr("place mark"), [&](Study& study) { study.view.marks.push_back(mark); }, Document::Step::gesture))
        return;
    dragged_ = {static_cast<int>(document_.study().view.marks.size()) - 1, *panel, false, true};
    creating_ = true;
    pressedAt_ = pointsAtPress_[0] = pointsAtPress_[1] = position;
}

void MarkTool::place(const std::string& kind, const QPointF& position) {
    start(kind, position);
    release(position);
}

void MarkTool::dragTo(const QPointF& position) {
    if (!dragged_ || dragged_->mark >= std::ssize(document_.study().view.marks) ||
        dragged_->panel >= plot_.figure().panels.size())
        return;
    const DragHandle handle = *dragged_;
    const auto change = [&](Study& study) {
        UserMark& mark = study.view.marks[handle.mark];
        for (std::size_t axis = 0; axis < 2; ++axis) {
            if (handle.only.value_or(axis) != axis) continue;
            if (handle.at) mark.at.at(axis) = dataAt(handle.panel, pointsAtPress_[0] + position - pressedAt_).at(axis);
            if (handle.to) mark.to.at(axis) = dataAt(handle.panel, pointsAtPress_[1] + position - pressedAt_).at(axis);
        }
        if (!mark.is_region()) return;
        // An edge at the top or bottom of the panel is moved far out, so that it stays there when the axis changes.
        constexpr double endless = 1e300;
        for (double* y : {&mark.at[1], &mark.to[1]}) {
            const double place = plot_.figure().panels[handle.panel].y.place(*y);
            if (place < 0.02 || place > 0.98) *y = std::copysign(endless, place - 0.5);
        }
    };
    document_.edit(tr("place mark"), change, Document::Step::gesture);
}

void MarkTool::release(const QPointF& position) {
    if (!dragged_) return;
    const DragHandle handle = *dragged_;
    if (creating_ && distanceBetween(position, pressedAt_) < handlePixels &&
        handle.panel < plot_.figure().panels.size()) {
        const QPointF inwards = toQt(plot_.pageLayout().frames[handle.panel].area).center() - pressedAt_;
        dragTo(pressedAt_ + QPointF(std::copysign(70, inwards.x()), std::copysign(50, inwards.y())));
    }
    dragged_.reset();
    document_.endGesture();
    if (std::exchange(creating_, false))
        words_.edit({Owner::Kind::mark, handle.mark}, {pressedAt_.toPoint(), QSize(1, 1)});
}

bool MarkTool::press(const QMouseEvent& event) {
    pressedAt_ = event.position();
    if (event.button() != Qt::LeftButton) return false;
    if (!armed_.empty()) {
        start(std::string(armed_), pressedAt_);
        return true;
    }
    dragged_ = handleAt(pressedAt_);
    if (!dragged_) return false;
    const UserMark& mark = document_.study().view.marks[dragged_->mark];
    pointsAtPress_ = {plot_.positionOf(dragged_->panel, {mark.at[0], mark.at[1]}),
                      dragged_->to ? plot_.positionOf(dragged_->panel, {mark.to[0], mark.to[1]}) : QPoint()};
    document_.endGesture();
    return true;
}

bool MarkTool::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) arm({});
    const auto* mouse = dynamic_cast<QMouseEvent*>(event);
    if (mouse == nullptr || watched != plot_.viewport()) return false;
    const QPointF position = mouse->position();
    const bool dragging = dragged_.has_value();
    switch (event->type()) {
        case QEvent::MouseButtonPress: return press(*mouse);
        case QEvent::MouseButtonDblClick: {
            const auto mark = markAt(position);
            return mark && words_.edit({Owner::Kind::mark, *mark}, {position.toPoint(), QSize(1, 1)});
        }
        case QEvent::MouseMove:
            dragTo(position);
            if (!dragging && armed_.empty())
                plot_.viewport()->setCursor(handleAt(position)                    ? Qt::SizeAllCursor
                                            : words_.wordsAt(position) != nullptr ? Qt::IBeamCursor
                                                                                  : Qt::ArrowCursor);
            return dragging;
        default:
            release(position);
            if (mouse->button() == Qt::RightButton && distanceBetween(position, pressedAt_) < 3)
                emit menuWanted(position);
            return dragging;
    }
}

}  // namespace descent
