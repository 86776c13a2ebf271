// The computation of a web page's study. It hands the work to helpers in small batches, and gathers what they send
// back.
#pragma once

#include <deque>

#include "core/run/results.hpp"
#include "core/web/messages.hpp"

namespace descent {

class PageJob {
public:
    explicit PageJob(const Mail& mail) : mail_(mail) {}
    void use_cores(int cores);

    /// Computes that study, as far as its rows are not known. Returns true if it has a new plan.
    bool follow(const Study& study, const RowStore* saved);
    /// Makes the next `follow` plan again, as after a data file has come.
    void forget_plan() { planned_ = false; }
    /// Forgets the plan and the results, so that those of another step are not shown if the next study has none.
    void clear();
    /// Takes a helper's message.
    void receive(const Json& reply);
    void report_crash(const std::string& worker);
    /// Ends the helpers that still work on an earlier study.
    void end_late_helpers();

    /// The study that the results belong to. It is an earlier one if the last could not be planned.
    [[nodiscard]] const Study& study() const { return study_; }
    [[nodiscard]] const Results& results() const { return results_; }
    [[nodiscard]] const Theory& theory() const { return theory_; }
    /// Why the study cannot be computed; empty if it can.
    [[nodiscard]] const std::string& error() const { return error_; }
    [[nodiscard]] std::size_t done() const { return done_; }
    [[nodiscard]] std::size_t total() const { return total_; }
    [[nodiscard]] bool complete() const { return error_.empty() && done_ == total_; }
    [[nodiscard]] bool has_all_theory() const { return !theory_wanted_ && helpers_.front().job != theory_job_; }
    [[nodiscard]] bool running() const;
    /// A study that would take long waits until `go_on` is called. Returns its rough minutes, or 0 if it does not wait.
    [[nodiscard]] int minutes_to_agree_to() const { return held_minutes_; }
    void go_on();
    /// Roughly how long it takes to fit the runs that the study shows under its plots.
    [[nodiscard]] double seconds_of_chosen_fits() const;

private:
    struct Item {
        Json task;
        double cost;
    };
    struct Helper {
        std::string name;
        int job = 0;  ///< What it works on; 0 if it is free.
        double cost = 0;
    };

    void list_work(std::size_t part, Results& results);
    void hand_out();
    void add_row(const Json& item);

    const Mail& mail_;
    /// The first computes the theory.
    std::vector<Helper> helpers_ = {{"theory"}, {"rows 1"}};
    Study study_;
    Json study_json_;
    bool planned_ = false;
    Results results_;
    Theory theory_;
    std::string error_;
    RowStore cache_{48 << 20};
    std::deque<Item> items_;
    int last_job_ = 0;
    int job_ = -1;
    int theory_job_ = -1;
    bool theory_wanted_ = false;
    std::size_t done_ = 0;
    std::size_t total_ = 0;
    int held_minutes_ = 0;
    bool agreed_ = false;
    /// How much cost a helper gets at once. It is adjusted so that a batch takes about as long as a frame or two.
    double batch_cost_ = 0;
};

}  // namespace descent
