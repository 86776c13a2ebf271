// A long list that opens under a control, with headings and a search.
#pragma once

#include <QFrame>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <functional>
#include <string>
#include <vector>

#include "core/base/text/choice.hpp"

namespace descent {

/// It deletes itself when it closes. Entries that do not apply show only in a search, greyed out and with their reason.
class ChoicePopup : public QFrame {
public:
    using Chosen = std::function<void(const std::string& key)>;

    /// Opens the list at that control. The entries with the `ticked` keys are marked as the present ones.
    static void openAt(QWidget* control, std::vector<Choice> choices, std::vector<std::string> ticked, Chosen chosen);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    ChoicePopup(QWidget* control, std::vector<Choice> choices, std::vector<std::string> ticked, Chosen chosen);
    void fill();
    void addEntry(const Choice& choice);
    void place();
    void pick(const QListWidgetItem* item);
    void explain(const QListWidgetItem* item);

    std::vector<Choice> choices_;
    std::vector<std::string> ticked_;
    Chosen chosen_;
    QLineEdit* search_ = new QLineEdit;
    QListWidget* list_ = new QListWidget;
    QLabel* help_;
};

}  // namespace descent
