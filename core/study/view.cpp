#include "core/study/view.hpp"

#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {

const std::vector<Choice>& dot_modes() {
    static const std::vector<Choice> list = [] {
        std::vector<std::string> searchers;
        for (const Model& model : models()) {
            if (model.plots_direction()) searchers.push_back(model.key);
        }
        return std::vector<Choice>{
            {"auto", "For " + listed(searchers), "Its runs fall into two groups, which a median or a mean hides."},
            {"on", "For every curve", ""},
            {"off", "Never", ""}};
    }();
    return list;
}

std::set<std::string> usual_overlays() {
    std::set<std::string> keys;
    for (const Overlay& overlay : overlays()) {
        if (overlay.on_by_default && overlay.part_of.empty()) keys.insert(overlay.key);
    }
    return keys;
}

std::vector<const Quantity*> PlotView::shown() const {
    std::vector<const Quantity*> out;
    for (const std::string& key : show) out.push_back(&quantity_named(key));
    return out;
}

std::vector<const Quantity*> View::shown() const {
    std::vector<const Quantity*> out;
    for (const PlotView& plot : plots) {
        for (const Quantity* quantity : plot.shown()) {
            if (std::ranges::count(out, quantity) == 0) out.push_back(quantity);
        }
    }
    return out;
}

Extras View::extras() const {
    Extras out;
    for (const Quantity* quantity : shown()) {
        if (quantity->work) out.insert(*quantity->work);
    }
    return out;
}

}  // namespace descent
