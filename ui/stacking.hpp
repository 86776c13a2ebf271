// Stacks widgets from top to bottom, without margins or gaps.
#pragma once

#include <QVBoxLayout>
#include <QWidget>

namespace descent {

/// Gives `holder` such a layout, and returns `holder`. If `stretched` is one of the widgets, it takes the spare height.
inline QWidget* stackIn(QWidget* holder, std::initializer_list<QWidget*> widgets, const QWidget* stretched = nullptr) {
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* widget : widgets) column->addWidget(widget, widget == stretched ? 1 : 0);
    return holder;
}

}  // namespace descent
