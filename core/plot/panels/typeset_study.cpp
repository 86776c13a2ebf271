#include "core/plot/panels/typeset_study.hpp"

#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"

namespace descent {

TypesetStudy typeset_study(const Study& study) {
    TypesetStudy out{study};
    if (!study.view.math) return out;
    const auto mark = [&](std::string& text, const std::string& what) {
        MarkedText marked = mark_maths(text);
        if (!marked.fault.empty())
            out.faults.push_back("The TeX in " + (what.empty() ? in_quotes(text) : what) +
                                 " cannot be typeset: " + marked.fault);
        text = std::move(marked.text);
    };
    mark(out.study.title, "the title");
    mark(out.study.description, "the description");
    View& view = out.study.view;
    mark(view.x.label, "the x label");
    for (PlotView& plot : view.plots) mark(plot.y.label, {});
    for (Curve& curve : out.study.curves) mark(curve.label, {});
    for (Line& line : view.lines) mark(line.label, {});
    for (UserMark& own : view.marks) mark(own.text, {});
    for (Pin& pin : view.pins) {
        for (PinnedCurve& pinned : pin) pinned.line.label = mark_maths(pinned.line.label).text;
    }
    return out;
}

}  // namespace descent
