#include "ui/compose/figure_text_editor.hpp"

#include <QMouseEvent>

#include "core/base/text/maths.hpp"
#include "core/quantities/quantities.hpp"
#include "core/study/labels.hpp"
#include "ui/compose/inline_edit.hpp"

namespace descent {

FigureTextEditor::FigureTextEditor(Document& document, FigureView& plot, QLabel& description)
    : QObject(&plot), document_(document), plot_(plot), description_(description) {
    plot.viewport()->installEventFilter(this);
    description.installEventFilter(this);
    // Any other edit closes the box, because it may renumber the curve, line or mark that the box is editing.
    connect(&document, &Document::changed, this, closeInlineEdit);
}

bool FigureTextEditor::editable(const Owner& owner) const {
    using enum Owner::Kind;
    const Study& study = document_.study();
    switch (owner.kind) {
        case none: return false;
        case title: return true;
        case curve: return owner.index < std::ssize(study.curves);
        case line: return owner.index < std::ssize(study.view.lines);
        case mark: return owner.index < std::ssize(study.view.marks);
        default: break;
    }
    const descent::Panel& panel = plot_.figure().panels[owner.panel];
    if (panel.inset || owner.index >= std::ssize(study.plots())) return false;
    return owner.kind == x_label ? !quantity_named(panel.shows.front()).has_own_axis() && !study.sweeps.empty()
                                 : panel.heat.has_value() == (owner.kind == scale_label);
}

const Words* FigureTextEditor::wordsAt(const QPointF& position) const {
    std::vector<const Words*> all;
    for (const Words& words : plot_.pageLayout().words) all.push_back(&words);
    for (const Frame& frame : plot_.pageLayout().frames) all.insert(all.end(), {&frame.x_label, &frame.y_label});
    const auto found = std::ranges::find_if(all, [&](const Words* words) {
        return !words->block.lines.empty() && toQt(words->box()).adjusted(-3, -2, 3, 2).contains(position) &&
               editable(words->owner);
    });
    return found == all.end() ? nullptr : *found;
}

bool FigureTextEditor::edit(const Owner& owner, const QRect& over, const std::string& shown) {
    using enum Owner::Kind;
    if (!editable(owner)) return false;
    const Study& now = document_.study();
    const auto open = [&](const std::string& text, const QString& hint,
                          const std::function<void(Study&, const std::string&)>& put) {
        editInline(plot_.viewport(), over, text, hint, document_.editor(tr("change words"), put));
        return true;
    };
    const int index = owner.index;
    if (owner.kind == title) {
        return open(now.title, tr("Title"), [](Study& study, const std::string& text) {
            study.title = text;
            study.view.show_title = true;
        });
    }
    if (owner.kind == curve) {
        const std::string before = label_in_figure(now, index, shown);
        return open(before, tr("Leave empty for the automatic name"),
                    [before](Study& study, const std::string& text) { rename_in_figure(study, before, text); });
    }
    if (owner.kind == line)
        return open(now.view.lines[index].label, tr("The line's name"),
                    [index](Study& study, const std::string& text) { study.view.lines.at(index).label = text; });
    if (owner.kind == mark) {
        return open(now.view.marks[index].text, tr("Text (optional)"), [index](Study& study, const std::string& text) {
            std::vector<UserMark>& marks = study.view.marks;
            marks.at(index).text = text;
            if (text.empty() && marks[index].is_text()) marks.erase(marks.begin() + index);
        });
    }
    const descent::Panel& panel = plot_.figure().panels[owner.panel];
    const bool across = owner.kind == x_label;
    const std::string given = across ? now.view.x.label : now.plots()[index].y.label;
    const Axis& axis = across ? panel.x : panel.heat ? panel.heat->scale : panel.y;
    return open(given.empty() ? axis.label : given, tr("Leave empty for the automatic label"),
                [=](Study& study, const std::string& text) {
                    if (!across) study.view.plots = study.plots();
                    (across ? study.view.x : study.view.plots.at(index).y).label = text;
                });
}

void FigureTextEditor::editTitle() {
    edit({Owner::Kind::title}, {0, 0, plot_.width(), 1});
}

void FigureTextEditor::editDescription() {
    // The box opens on the label's parent, because the label is hidden while it is empty, and is not as tall as the
    // box.
    QWidget* holder = description_.parentWidget();
    const auto change = [](Study& study, const std::string& text) { study.description = text; };
    editInline(holder, {0, holder->height(), holder->width(), 1}, document_.study().description, tr("Description"),
               document_.editor(tr("change description"), change));
}

bool FigureTextEditor::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::MouseButtonDblClick) return false;
    if (watched == &description_) {
        editDescription();
        return true;
    }
    const Words* words = wordsAt(static_cast<QMouseEvent*>(event)->position());
    return words != nullptr &&
           edit(words->owner, toQt(words->box()).toRect(), as_typed(words->block.lines.front().source));
}

}  // namespace descent
