// Keeps a web page's computation and its pictures in step with its state.
#include "core/io/result_tables.hpp"
#include "core/io/study_json.hpp"
#include "core/views/inspector/run_view.hpp"
#include "core/web/session.hpp"

namespace descent {

void PageSession::follow_state() {
    if (!at_closing()) {
        if (job_.follow(now().study, saved_rows_.get())) {
            has_drawn_rows_ = false;
            chosen_fits_wait_ = job_.seconds_of_chosen_fits() > 0;
        }
        if (chosen_fits_wait_ && job_.complete() && job_.seconds_of_chosen_fits() < longest_unasked_seconds)
            mail_.wake_in(200, "chosen fits");
        show_fit();
        show_truth();
        draw_plot();
    }
    send_widgets();
    mail_.wake_in(150, "link");
}

void PageSession::draw_plot() {
    if (at_closing() || !step().shows_plot || !job_.results().plan) return;
    // The exported picture is finished, so it stays until the live one is, or until the reader needs that.
    plot_is_live_ = plot_is_live_ || (job_.complete() && job_.has_all_theory() && !chosen_fits_wait_);
    const Room& room = rooms_["plot"];
    if (!plot_is_live_ || room.width <= 0) return;
    plot_.follow(job_);
    const Json message = plot_.draw(job_, now(), room, contents_.font);
    if (std::exchange(sent_["plot"], message) != message) mail_.send("page", message);
}

bool PageSession::is_stale() {
    return !job_.error().empty() || (job_.minutes_to_agree_to() > 0 && !now().study.same_work(step().start.study));
}

void PageSession::draw_chosen_fits() {
    plot_.fit_chosen_runs(job_);
    chosen_fits_wait_ = false;
}

void PageSession::show_truth() {
    const double width = rooms_["truth pad"].width;
    if (width <= 0 || !now().study.resolved(now().curve).has_truth()) return;
    const Json message = {
        {"type", "truth"}, {"study", study_to_json(now().study)}, {"curve", now().curve}, {"width", width}};
    if (std::exchange(sent_["truth"], message) != message) mail_.send("truth pad", message, "truth");
}

void PageSession::show_fit() {
    const Cell* cell = cursor_cell();
    const Room& room = rooms_["fit"];
    if (now().inspector.empty() || now().concealed || cell == nullptr || room.width <= 0 || is_stale()) return;
    const Plan& plan = *job_.results().plan;
    const bool as_exported = now().study == step().start.study && now().inspector == step().start.inspector &&
                             now().curve == step().start.curve;
    if (inspector_view_named(now().inspector).page == InspectorView::Page::table_of_runs) {
        fit_.forget_request();
        if (fit_.busy()) fit_.stop();
        return mail_.send("page", {{"type", "picture"},
                                   {"name", "fit"},
                                   {"wide", false},
                                   {"words", summary_table(job_.study(), job_.results())}});
    }
    if (plan.units[cell->unit].absent && as_exported) return;
    const Json request = {{"type", "show"},
                          {"study", study_to_json(now().study)},
                          {"cell", cell - plan.cells.data()},
                          {"run", shown_run()},
                          {"view", now().inspector},
                          {"frame", replay_.frame ? Json(*replay_.frame) : Json()},
                          {"room", room.to_json()}};
    fit_.ask(request, contents_.font);
}

}  // namespace descent
