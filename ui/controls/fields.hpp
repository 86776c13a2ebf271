// Small widgets that the panels share.
#pragma once

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QToolButton>
#include <functional>

#include <QScrollArea>
#include "core/study/view.hpp"

namespace descent {

/// Gives a control its name for tests and screen readers, and its tooltip.
void describe(QWidget* widget, const QString& objectName, const QString& name, const QString& help);

/// A text box that hands over its text when editing ends. Refused text stays, marked, so that it can be mended.
class Field : public QLineEdit {
public:
    /// `commit` returns whether the text was accepted.
    Field(std::function<bool(const std::string&)> commit, int characters = 0);
    /// Leaves alone what is being typed, unless the value itself has changed.
    void showValue(const std::string& text);
    /// Up and Down call it with +1 and −1.
    std::function<void(int)> stepped;

    [[nodiscard]] QSize sizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void mark(bool refused);

    int characters_;
    QString value_;
};

/// Throws InputError, which names `what`.
double numberFrom(const std::string& text, const std::string& what);
int wholeFrom(const std::string& text, const std::string& what);

class ChoiceBox : public QComboBox {
public:
    ChoiceBox(const std::vector<Choice>& choices, const std::function<void(const std::string&)>& chosen);
    /// Does nothing if they are the same.
    void setChoices(const std::vector<Choice>& choices);
    void showKey(const std::string& key);

protected:
    /// Only with focus, so that scrolling the sidebar changes nothing.
    void wheelEvent(QWheelEvent* event) override;

private:
    std::vector<Choice> choices_;
};

/// Wraps, and never reads its text as markup.
QLabel* plainLabel(const QString& text = {});
QLabel* heading(const QString& text);
/// Without a frame, and as wide as its content may be.
QScrollArea* scrolling(QWidget* content);
/// It looks and acts as the action does.
QToolButton* actionButton(const QString& objectName, QAction* action);
/// The second lies over the first, and takes no room of its own.
QWidget* withOverlay(QWidget* below, QWidget* above, Qt::Alignment where);
QToolButton* smallButton(const QString& objectName, const QString& text, const QString& help);

}  // namespace descent
