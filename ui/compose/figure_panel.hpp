// The sidebar's Figure page: rows of plots, the page's look, and a list of all that was added to the plots.
#pragma once

#include "ui/compose/composer.hpp"
#include "ui/export/page_controls.hpp"

namespace descent {

class FigurePanel : public QWidget {
public:
    /// Each action in `adders` gets a button.
    FigurePanel(Document& document, Composer& composer, const QList<QAction*>& adders);

protected:
    void showEvent(QShowEvent* /*event*/) override { refresh(); }

private:
    struct Addition {
        QString text;
        std::function<void(Study&)> remove;
        std::function<void()> edit;
        /// For points from a file, which can be drawn as dots or joined: their index in the view's lines.
        std::optional<std::size_t> points;
    };
    void addRows();
    void addList();
    [[nodiscard]] std::vector<Addition> additions() const;
    void refresh();

    Document& document_;
    Composer& composer_;
    QFormLayout* form_;
    Refreshers refreshers_;
};

}  // namespace descent
