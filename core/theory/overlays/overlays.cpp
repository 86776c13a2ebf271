// The list of overlays.
#include "core/base/parts.hpp"
#include "core/theory/overlays/overlay.hpp"

namespace descent {

const std::vector<Overlay>& overlays() {
    // clang-format off
    static const std::vector<Overlay> list = {
        DESCENT_PART(Overlay, null_risk_overlay),
        DESCENT_PART(Overlay, commonest_class_overlay),
        DESCENT_PART(Overlay, prediction_overlay),
        DESCENT_PART(Overlay, bayes_overlay),
        DESCENT_PART(Overlay, max_margin_overlay),
        DESCENT_PART(Overlay, stability_overlay),
        DESCENT_PART(Overlay, floor_overlay),
        DESCENT_PART(Overlay, threshold_overlay),
        DESCENT_PART(Overlay, regimes_overlay),
        DESCENT_PART(Overlay, limit_overlay),
        DESCENT_PART(Overlay, gaussian_features_overlay),
        DESCENT_PART(Overlay, learning_curve_overlay),
        DESCENT_PART(Overlay, theorem_1_overlay),
        DESCENT_PART(Overlay, proposition_4_overlay),
        DESCENT_PART(Overlay, proposition_5_overlay),
        DESCENT_PART(Overlay, proposition_54_overlay),
        DESCENT_PART(Overlay, lemma_40_overlay),
        DESCENT_PART(Overlay, chance_overlay),
        DESCENT_PART(Overlay, approximation_overlay),
        DESCENT_PART(Overlay, theorem_6_1_overlay),
        DESCENT_PART(Overlay, corollary_6_2_overlay),
        DESCENT_PART(Overlay, corollary_6_4_overlay),
    };
    // clang-format on
    return list;
}

const Overlay& overlay_named(std::string_view key) {
    return part_named<Overlay>(overlays(), key, "an overlay");
}

std::vector<std::reference_wrapper<const Overlay>> overlays_named(const std::set<std::string>& keys) {
    std::vector<std::reference_wrapper<const Overlay>> out;
    for (const std::string& key : keys) {
        if (const Overlay& overlay = overlay_named(key); !keys.contains(overlay.part_of)) out.emplace_back(overlay);
        std::ranges::copy_if(overlays(), std::back_inserter(out),
                             [&](const Overlay& part) { return part.part_of == key; });
    }
    return out;
}

}  // namespace descent
