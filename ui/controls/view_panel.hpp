// What is plotted and how: quantities, summary, axes, and the theory on top.
#pragma once

#include <QFormLayout>

#include "ui/controls/fields.hpp"
#include "ui/document/computation.hpp"

namespace descent {

class ViewPanel : public QWidget {
public:
    ViewPanel(Document& document, Computation& computation);

private:
    bool edit(const std::function<void(View&)>& change);
    /// Turns the automatic plots into listed ones first.
    void editPlots(const std::function<void(std::vector<PlotView>&)>& change);
    void addPlotRow(std::size_t plot);
    ChoiceBox* addChoice(const QString& objectName, const QString& name, const QString& help,
                         const std::vector<Choice>& choices, const std::function<std::string&(View&)>& field);
    void addNumbers();
    void addAxisReset();
    void addOverlays();
    void judgeOverlays(const Computation& computation);

    Document& document_;
    QFormLayout* form_;
    std::vector<std::function<void(const Study&)>> refreshers_;
    std::pair<std::shared_ptr<const Plan>, std::vector<PlotView>> judged_;
    std::set<const Overlay*> inapplicable_;
};

}  // namespace descent
