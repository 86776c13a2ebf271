#include "core/study/view.hpp"

#include <algorithm>

#include "core/base/text/spelling.hpp"
#include "core/quantities/quantities.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {

const std::vector<Choice>& summaries() {
    static const std::vector<Choice> list = {
        {"median", "Median and quartiles", "Robust to the heavy tails of these errors."},
        {"mean", "Mean and deviation", "What theory predicts; one wild run can dominate it."},
        {"best", "Best run", "The run with the least test error."},
        {"recovery", "Share that recover", "On the plot of |m|, the share of runs that recover; elsewhere the median."},
    };
    return list;
}

const std::vector<Choice>& x_measures() {
    static const std::vector<Choice> list = {
        {"value", "The swept value", "The setting as it is."},
        {"parameters_per_sample", "Parameters ÷ n", "Puts the classical threshold of every model at 1."},
        {"samples_per_dimension", "n ÷ dᵏ", "Curves for several d collapse if the samples needed grow like dᵏ."},
    };
    return list;
}

const std::vector<Choice>& scales() {
    static const std::vector<Choice> list = {
        {"auto", "Automatic", "As suits the quantity."}, {"log", "Logarithmic", ""}, {"linear", "Linear", ""}};
    return list;
}

const std::vector<Choice>& dot_modes() {
    static const std::vector<Choice> list = [] {
        std::vector<std::string> searchers;
        for (const Model& model : models()) {
            if (model.seeks_direction()) searchers.push_back(model.key);
        }
        return std::vector<Choice>{
            {"auto", "For " + listed(searchers), "Its runs split into two modes, which a summary hides."},
            {"on", "For every curve", ""},
            {"off", "Never", ""}};
    }();
    return list;
}

const std::vector<Choice>& legend_places() {
    static const std::vector<Choice> list = {{"below", "Below", ""},
                                             {"right", "Right", ""},
                                             {"top-left", "Inside, top left", ""},
                                             {"top-right", "Inside, top right", ""},
                                             {"bottom-left", "Inside, bottom left", ""},
                                             {"bottom-right", "Inside, bottom right", ""},
                                             {"none", "None", ""}};
    return list;
}

const std::vector<Choice>& page_themes() {
    static const std::vector<Choice> list = {{"light", "Light", ""},
                                             {"dark", "Dark", ""},
                                             {"transparent", "Transparent", "Dark ink, with no paper behind it."}};
    return list;
}

const std::vector<Choice>& page_fonts() {
    static const std::vector<Choice> list = {{"sans", "Sans serif", ""}, {"serif", "Serif", ""}};
    return list;
}

std::set<std::string> usual_overlays() {
    std::set<std::string> keys;
    for (const Overlay& overlay : overlays()) {
        if (overlay.on_by_default) keys.insert(overlay.key);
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
        if (quantity->work) out.add(*quantity->work);
    }
    return out;
}

}  // namespace descent
