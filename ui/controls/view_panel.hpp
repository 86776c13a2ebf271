// The sidebar's View page: which quantities are plotted, their summary, the axes, and the overlays of theory.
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
    /// If the view leaves the choice of plots to the study, this first writes that choice into the view.
    void editPlots(const std::function<void(std::vector<PlotView>&)>& change);
    void addPlotRow(std::size_t plot);
    /// Adds a list for the member of the view to which `field` returns a reference.
    ChoiceBox* addChoice(const QString& objectName, const QString& name, const QString& help,
                         const std::vector<Choice>& choices, const std::function<std::string&(View&)>& field);
    /// A text box for a number of the view. `store` writes the number, and an error message calls the number `what`.
    Field* numberBox(const char* what, const std::function<void(View&, double)>& store);
    /// Adds the power k, the threshold for recovery, and the range of the fitted slope.
    void addNumbers();
    void addAxisReset();
    void addOverlays();
    void findInapplicableOverlays(const Computation& computation);

    Document& document_;
    QFormLayout* form_;
    /// Each one makes some controls show the study.
    std::vector<std::function<void(const Study&)>> refreshers_;
    /// The plan and the plots for which `inapplicable_` was found.
    std::pair<std::shared_ptr<const Plan>, std::vector<PlotView>> checkedFor_;
    std::set<const Overlay*> inapplicable_;
};

}  // namespace descent
