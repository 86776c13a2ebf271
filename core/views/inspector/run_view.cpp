#include "core/views/inspector/run_view.hpp"

#include <algorithm>
#include <span>
#include "core/base/parts.hpp"
#include "core/base/system/machine.hpp"
#include "core/run/memory.hpp"

namespace descent {

const std::vector<InspectorView>& inspector_views() {
    // clang-format off
    static const std::vector<InspectorView> list = {
        DESCENT_PART(InspectorView, fit_view),
        DESCENT_PART(InspectorView, map_view),
        DESCENT_PART(InspectorView, confusion_view),
        DESCENT_PART(InspectorView, mistakes_view),
        DESCENT_PART(InspectorView, spectrum_view),
        DESCENT_PART(InspectorView, training_view),
        DESCENT_PART(InspectorView, neurons_view),
        DESCENT_PART(InspectorView, diagram_view),
        DESCENT_PART(InspectorView, tangent_kernel_view),
        DESCENT_PART(InspectorView, frequencies_view),
        DESCENT_PART(InspectorView, conditioning_view),
        DESCENT_PART(InspectorView, landscape_view),
        DESCENT_PART(InspectorView, numbers_view),
        DESCENT_PART(InspectorView, bounds_view),
    };
    // clang-format on
    return list;
}

const InspectorView& inspector_view_named(std::string_view key) {
    return part_named<InspectorView>(inspector_views(), key, "inspector");
}

Figure RunView::at_frame(std::size_t frame, bool large) const {
    Figure out = figure;
    if (frame >= frames.size()) return out;
    const auto& [step, fit] = frames[frame];
    for (Panel& panel : out.panels)
        panel.marks.push_back({Mark::Kind::vertical, {ink, 0, 0.5}, {{static_cast<double>(step), 0}}});
    Panel& shown = out.panels.emplace_back(fit);
    const Panel& last = frames.back().second;
    shown.x.low = last.x.low;
    shown.x.high = last.x.high;
    shown.y = last.y;
    if (shown.heat && shown.heat->shading) shown.heat->scale = last.heat.value().scale;
    if (!large) return out;
    std::rotate(out.panels.begin(), out.panels.end() - 1, out.panels.end());
    for (Panel& panel : std::span(out.panels).subspan(1)) std::tie(panel.row, panel.inset) = std::pair(1, true);
    return out;
}

RunView view_run(const RunRequest& request, const InspectorView& view, const std::stop_token& stop,
                 const Publish& publish) {
    try {
        if (const std::string absence = request.spec.problem().task->absence(); !absence.empty())
            return RunView::saying(absence);
        if (view.page == InspectorView::Page::figure) require_memory(request.spec, memory_budget());
        const std::string why_not = view.why_not != nullptr ? view.why_not(request.spec) : "";
        return why_not.empty() ? view.show(request, stop, publish) : RunView::saying(why_not);
    } catch (const std::runtime_error& error) {
        return RunView::saying(error.what());
    }
}

}  // namespace descent
