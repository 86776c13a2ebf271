// Small widgets that the panels share.
#pragma once

#include <QBoxLayout>
#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QScrollArea>
#include <QToolButton>
#include <functional>

#include "core/study/view.hpp"

class QKeyEvent;
class QListWidget;

namespace descent {

/// Sets the name by which tests find the control, its name and description for screen readers, and its tooltip.
void describe(QWidget* widget, const QString& objectName, const QString& name, const QString& help);
/// Describes the control, and adds it to the form with `name` as its label.
void addDescribed(QFormLayout& form, QWidget* widget, const QString& objectName, const QString& name,
                  const QString& help);

bool isUndoOrRedo(const QKeyEvent& key);
/// Adds empty items, or removes the last ones, until the list has that many.
void setItemCount(QListWidget& list, int count);

/// A text box that commits its text when editing ends. Text that is refused stays in the box, on a tinted background,
/// so that the user can correct it.
class Field : public QLineEdit {
public:
    /// `commit` returns whether it accepted the text. A positive `characters` fixes the width to that many digits.
    Field(std::function<bool(const std::string&)> commit, int characters = 0);
    /// Shows the current value. Text that the user is typing is replaced only if the value has changed.
    void showValue(const std::string& text);
    /// If set, the Up key calls this with +1 and the Down key with −1.
    std::function<void(int)> stepped;

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void markRefused(bool refused);

    int characters_;
    QString value_;
};

/// These two read a number that the user typed. They throw an InputError that calls the number `what`.
double numberFrom(const std::string& text, const std::string& what);
int wholeFrom(const std::string& text, const std::string& what);

/// A drop-down list. It calls `chosen` with the key of the entry that the user picks.
class ChoiceBox : public QComboBox {
public:
    ChoiceBox(const std::vector<Choice>& choices, const std::function<void(const std::string&)>& chosen);
    /// Replaces the entries, unless the list already has exactly these.
    void setChoices(const std::vector<Choice>& choices);
    /// Selects the entry with that key, or none if there is no such entry. It does not call `chosen`.
    void showKey(const std::string& key);
    /// Makes it a long list, with headings and a search. `offered` gives the entries each time that the list opens, and
    /// `setChoices` only those that `showKey` can show.
    void makeSearchable(std::function<std::vector<Choice>()> offered) { offered_ = std::move(offered); }
    void showPopup() override;

protected:
    /// The wheel works only when the list has the focus, so that scrolling the sidebar changes no value.
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    std::vector<Choice> choices_;
    std::function<void(const std::string&)> chosen_;
    std::function<std::vector<Choice>()> offered_;
};

/// A label that wraps its lines, and never interprets its text as HTML.
QLabel* plainLabel(const QString& text = {}, QPalette::ColorRole colour = QPalette::NoRole);
/// A plain label that has no text yet.
QLabel* namedLabel(const QString& objectName, QPalette::ColorRole colour = QPalette::NoRole);
QLabel* heading(const QString& text);
/// A scroll area without a frame, which resizes `content` to its own width.
QScrollArea* scrolling(QWidget* content);
/// A button that has the text, icon and state of `action`, and triggers it.
QToolButton* actionButton(const QString& objectName, QAction* action);
/// A widget in which `above` floats over `below`, at the edge or corner `where`.
QWidget* withWidgetOnTop(QWidget* below, QWidget* above, Qt::Alignment where);
QToolButton* smallButton(const QString& objectName, const QString& text, const QString& help,
                         const std::function<void()>& clicked = {});
/// A quiet button that stays down while rarer controls are shown.
QToolButton* moreButton(const QString& objectName, const QString& help);

/// Lays the widgets out in a row or a column without margins. The layout is installed on `parent` unless that is null.
/// If `stretched` is one of the widgets, it takes the spare room.
QBoxLayout* lineUp(QWidget* parent, Qt::Orientation way, int spacing, const QWidgetList& widgets,
                   QWidget* stretched = nullptr);
/// Lines the widgets up in `holder` from top to bottom, without gaps, and returns `holder`.
QWidget* stackIn(QWidget* holder, const QWidgetList& widgets, QWidget* stretched = nullptr);
/// A row of controls for a form.
QLayout* rowOf(const QWidgetList& widgets);
/// A row that the buttons fill between them.
QLayout* buttonRow(const QWidgetList& buttons);

}  // namespace descent
