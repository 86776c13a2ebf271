#include "ui/lessons/lesson_editor.hpp"

#include <QCheckBox>
#include <QKeyEvent>
#include <QListWidget>
#include <QMenu>
#include <QPlainTextEdit>

#include "core/base/text/spelling.hpp"
#include "core/views/controls/setting_controls.hpp"
#include "core/views/inspector/run_view.hpp"
#include "ui/controls/icons.hpp"
#include "ui/lessons/lesson_html.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

/// A text box that ignores Undo and Redo, which go to the lesson's history instead. A box of one line also ignores
/// Enter.
class LessonTextBox : public QPlainTextEdit {
public:
    explicit LessonTextBox(int lines) : lines_(lines) {
        setTabChangesFocus(true);
        setUndoRedoEnabled(false);
        document()->setDocumentMargin(2);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        if (lines > 1) return;
        setLineWrapMode(NoWrap);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    }

    [[nodiscard]] QSize sizeHint() const override { return {100, lines_ * fontMetrics().lineSpacing() + 9}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return sizeHint(); }

protected:
    bool event(QEvent* event) override {
        if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
            return QPlainTextEdit::event(event);
        const auto* key = static_cast<QKeyEvent*>(event);
        const bool foreign =
            isUndoOrRedo(*key) || (lines_ == 1 && key->matches(QKeySequence::InsertParagraphSeparator));
        return foreign || QPlainTextEdit::event(event);
    }

private:
    int lines_;
};

}  // namespace

LessonEditor::LessonEditor(LessonDraft& draft, const Actions& actions) : draft_(draft) {
    auto* form = new QFormLayout(this);
    auto* ofStep = new QWidget;
    auto* stepForm = new QFormLayout(ofStep);
    auto* ofLesson = new QWidget;
    auto* lessonForm = new QFormLayout(ofLesson);
    for (QFormLayout* each : {form, stepForm, lessonForm}) {
        each->setContentsMargins(each == form ? QMargins(8, 6, 8, 6) : QMargins());
        each->setVerticalSpacing(3);
    }
    addList(*form, actions);
    QLabel* hint = plainLabel(
        tr("Set up the plot that you want to show, and add it as a step. Then write its question and its answer here."),
        QPalette::PlaceholderText);
    for (QWidget* widget : {static_cast<QWidget*>(hint), ofStep, ofLesson}) form->addRow(widget);

    stepForm->addRow(heading(tr("This step")));
    addStepTexts(*stepForm);
    addStepChoices(*stepForm);
    stepForm->addRow(
        buttonRow({actionButton("draft.show", actions.showView), actionButton("draft.take", actions.takeView)}));
    lessonForm->addRow(heading(tr("The whole lesson")));
    addLessonTexts(*lessonForm);

    const auto refresh = [=, this] {
        const bool empty = draft_.step() == nullptr;
        hint->setVisible(empty);
        ofStep->setHidden(empty);
        ofLesson->setHidden(empty);
        for (const auto& refresher : refreshers_) refresher();
    };
    connect(&draft, &LessonDraft::changed, this, refresh);
    refresh();
}

void LessonEditor::editStep(const QString& name, const std::function<void(LessonStep&)>& change) {
    if (draft_.step() != nullptr) draft_.edit(name, [&](Lesson& lesson) { change(lesson.steps[draft_.selected()]); });
}

void LessonEditor::addList(QFormLayout& form, const Actions& actions) {
    auto* list = new QListWidget;
    describe(list, "draft.steps", tr("Steps"),
             tr("Select a step to edit it. Double-click it to open its study in the window."));
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(list, &QListWidget::currentRowChanged, &draft_, &LessonDraft::select);
    connect(list, &QListWidget::itemDoubleClicked, actions.showView, &QAction::trigger);
    QToolButton* add = actionButton("draft.add", actions.add);
    add->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    QToolButton* up = smallButton("draft.up", tr("Earlier"), tr("Moves the step up."), [this] { draft_.moveStep(-1); });
    QToolButton* down =
        smallButton("draft.down", tr("Later"), tr("Moves the step down."), [this] { draft_.moveStep(1); });
    QToolButton* remove =
        smallButton("draft.remove", tr("Remove"), tr("Removes the step."), [this] { draft_.removeStep(); });
    up->setIcon(lineIcon("up"));
    down->setIcon(lineIcon("down"));
    form.addRow(buttonRow({add, up, down, remove}));
    form.addRow(list);
    QWidgetList buttons;
    for (QAction* action : actions.ofLesson) buttons.push_back(actionButton("draft." + action->objectName(), action));
    form.addRow(buttonRow(buttons));

    refreshers_.emplace_back([=, this] {
        const std::vector<LessonStep>& steps = draft_.lesson().steps;
        const int count = static_cast<int>(steps.size());
        const QSignalBlocker quiet(list);
        setItemCount(*list, count);
        for (int row = 0; row < count; ++row)
            list->item(row)->setText(QString::number(row + 1) + ". " + qt(steps[row].title).simplified());
        list->setCurrentRow(draft_.selected());
        list->setFixedHeight(5 * list->fontMetrics().height() + 8);
        up->setEnabled(draft_.selected() > 0);
        down->setEnabled(draft_.selected() + 1 < count);
        remove->setEnabled(count > 0);
    });
}

void LessonEditor::addTextBox(QFormLayout& form, const QString& name, const QString& label, const QString& help,
                              int lines, const std::function<std::string(const Lesson&)>& read,
                              const std::function<void(Lesson&, const std::string&)>& write) {
    auto* box = new LessonTextBox(lines);
    box->setPlaceholderText(help);
    addDescribed(form, box, "draft." + name, label, help);
    connect(box, &QPlainTextEdit::textChanged, this, [=, this] {
        if (draft_.step() == nullptr) return;
        draft_.edit(
            tr("write %1").arg(label.toLower()),
            [&](Lesson& lesson) { write(lesson, box->toPlainText().toStdString()); }, true);
    });
    refreshers_.emplace_back([=, this] {
        if (draft_.step() == nullptr) return;
        // The box is left alone if its text already gives the stored value, so that a trailing blank line is not
        // removed while the user types.
        Lesson typed = draft_.lesson();
        write(typed, box->toPlainText().toStdString());
        const QSignalBlocker quiet(box);
        if (read(typed) != read(draft_.lesson())) box->setPlainText(qt(read(draft_.lesson())));
    });
}

void LessonEditor::addStepTexts(QFormLayout& form) {
    const auto add = [&](const QString& name, const QString& label, const QString& help, int lines,
                         std::string LessonStep::* member) {
        addTextBox(
            form, name, label, help, lines,
            [=, this](const Lesson& lesson) { return lesson.steps[draft_.selected()].*member; },
            [=, this](Lesson& lesson, const std::string& text) { lesson.steps[draft_.selected()].*member = text; });
    };
    add("title", tr("Title"), tr("What the step shows"), 1, &LessonStep::title);
    add("text", tr("Text"), tr("What the class is looking at"), 4, &LessonStep::text);
    add("equation", tr("Equation"), tr("Such as $y = w^T x$"), 1, &LessonStep::equation);
    add("predict", tr("Predict"), tr("A question for the class"), 2, &LessonStep::predict);
    add("try", tr("Try"), tr("What to do with the controls"), 2, &LessonStep::attempt);
    add("answer", tr("Answer"), tr("Hidden until it is asked for"), 3, &LessonStep::answer);
    QLabel* fault = namedLabel("draft.fault", QPalette::BrightText);
    form.addRow(fault);
    refreshers_.emplace_back([=, this] {
        const QString why = draft_.step() != nullptr ? mathsError(draft_.lesson(), *draft_.step()) : "";
        fault->setText(tr("Some mathematics cannot be typeset: %1").arg(why));
        fault->setHidden(why.isEmpty());
    });
}

void LessonEditor::addStepChoices(QFormLayout& form) {
    auto* guess = new QCheckBox(tr("Hide the curve until the class has guessed"));
    describe(guess, "draft.guess", guess->text(),
             tr("The step starts with empty axes on which students sketch their guess. Its title is hidden too."));
    connect(guess, &QCheckBox::clicked, this,
            [this](bool on) { editStep(tr("hide curve"), [&](LessonStep& step) { step.guess = on; }); });
    form.addRow(guess);

    const auto addChoice = [&](const QString& name, const QString& label, const QString& help,
                               std::vector<Choice> choices, const QString& none, std::string LessonStep::* key) {
        for (Choice& choice : choices) choice.name = capitalised(choice.name);
        choices.insert(choices.begin(), {"", none.toStdString()});
        auto* box = new ChoiceBox(choices, [=, this](const std::string& chosen) {
            editStep(tr("change %1").arg(label.toLower()), [&](LessonStep& step) { step.*key = chosen; });
        });
        addDescribed(form, box, "draft." + name, label, help);
        refreshers_.emplace_back([=, this] { box->showKey(draft_.step() != nullptr ? draft_.step()->*key : ""); });
    };
    addChoice("large", tr("Large"), tr("Which view fills the window beside the lesson's text."), large_views,
              tr("Plot and inspector"), &LessonStep::large);
    addChoice("inspector", tr("Inspector"), tr("Which tab of the inspector is open in this step."),
              as_choices<InspectorView>(inspector_views()), tr("Hidden"), &LessonStep::inspector);
    addControlsMenu(form);
    refreshers_.emplace_back([=, this] { guess->setChecked(draft_.step() != nullptr && draft_.step()->guess); });
}

void LessonEditor::addControlsMenu(QFormLayout& form) {
    QToolButton* button =
        smallButton("draft.controls", tr("Controls"), tr("The controls that students can use in this step."));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    form.addRow(tr("Controls"), button);
    const auto nameOf = [this](const std::string& key) {
        if (key == "curves") return tr("List of curves");
        const Setting& setting = setting_named(key);
        const auto own = setting.model_names.find(draft_.step()->study.resolved(0).model().key);
        return qt(own == setting.model_names.end() ? setting.name : own->second);
    };
    connect(menu, &QMenu::aboutToShow, this, [=, this] {
        menu->clear();
        const LessonStep* now = draft_.step();
        if (now == nullptr) return;
        std::vector<std::string> keys = {"curves"};
        for (const Setting& setting : settings()) {
            const bool has = std::ranges::count(now->controls, setting.key) > 0;
            const bool fixed = setting.kind == Setting::Kind::choice && !has_control(setting);
            if (has || (!fixed && setting.group != Setting::Group::file && now->study.depends_on(setting.key)))
                keys.push_back(setting.key);
        }
        for (const std::string& key : keys) {
            QAction* item = menu->addAction(nameOf(key), this, [this, key](bool on) {
                editStep(tr("change controls"), [&](LessonStep& step) {
                    std::erase(step.controls, key);
                    if (on) step.controls.push_back(key);
                });
            });
            item->setCheckable(true);
            item->setChecked(std::ranges::count(now->controls, key) > 0);
        }
    });
    refreshers_.emplace_back([=, this] {
        QStringList names;
        if (draft_.step() != nullptr)
            std::ranges::transform(draft_.step()->controls, std::back_inserter(names), nameOf);
        button->setText(names.isEmpty() ? tr("None") : names.join(", "));
    });
}

void LessonEditor::addLessonTexts(QFormLayout& form) {
    const auto add = [&](const QString& name, const QString& label, const QString& help, int lines,
                         std::string Lesson::* member) {
        addTextBox(
            form, name, label, help, lines, [=](const Lesson& lesson) { return lesson.*member; },
            [=](Lesson& lesson, const std::string& text) { lesson.*member = text; });
    };
    add("name", tr("Name"), tr("For the Lessons menu"), 1, &Lesson::title);
    add("summary", tr("Summary"), tr("One sentence"), 2, &Lesson::summary);
    addTextBox(
        form, "learned", tr("Learned"), tr("For the last page, one point a line"), 3,
        [](const Lesson& lesson) { return joined(lesson.learned, "\n"); },
        [](Lesson& lesson, const std::string& text) {
            lesson.learned.clear();
            for (const QString& line : qt(text).split('\n', Qt::SkipEmptyParts))
                lesson.learned.push_back(line.toStdString());
        });
    const auto addFlag = [&](const QString& name, const QString& label, const QString& help, bool Lesson::* flag) {
        auto* box = new QCheckBox(label);
        describe(box, "draft." + name, label, help);
        connect(box, &QCheckBox::clicked, this,
                [=, this](bool on) { draft_.edit(tr("change markup"), [&](Lesson& lesson) { lesson.*flag = on; }); });
        form.addRow(box);
        refreshers_.emplace_back([=, this] { box->setChecked(draft_.lesson().*flag); });
    };
    addFlag("markdown", tr("Markdown: **bold**, *italic*, lists"),
            tr("Formats the lesson's text as Markdown. If this is off, asterisks are shown as typed."),
            &Lesson::markdown);
    addFlag("math", tr("Mathematics between dollar signs"),
            tr("Typesets $…$ as mathematics. If this is off, dollar signs are shown as typed."), &Lesson::math);
}

}  // namespace descent
