// The engine of a web page, without a browser: its link, and a reader who uses controls at random.
#include <gmock/gmock.h>

#include <deque>
#include <random>

#include "core/base/errors.hpp"
#include "core/base/text/packing.hpp"
#include "core/io/result_tables.hpp"
#include "core/io/study_file.hpp"
#include "core/run/runner.hpp"
#include "core/web/engine.hpp"
#include "core/web/stills.hpp"
#include "tests/core/support.hpp"

namespace descent {
namespace {

PageContents small_page() {
    const Study study = study_with(R"("runs": 2, "sweep": {"over": "p", "values": [2, 8]}, "curves": [{"model": "ntk"}],
                                      "settings": {"n": 8, "noise": 0.1, "test_points": 16, "steps": 5, "warmup": 2})");
    return {.name = "page", .steps = {{.start = start_of_study(study)}}};
}

/// Does what the page's script does: it carries the mail, and keeps the controls and the last message of each type.
class PageInMemory {
public:
    explicit PageInMemory(const PageContents& contents) {
        send({{"type", "start"}, {"contents", contents_to_json(contents).dump()}, {"link", ""}, {"cores", 2}});
        for (const char* picture : {"plot", "fit", "truth pad"}) {
            Json room = Room{.width = 500}.to_json();
            room.update({{"type", "room"}, {"picture", picture}});
            send(room);
        }
    }

    /// Returns once everything that follows from the message has happened.
    void send(const Json& message, const std::string& to = "session") {
        mail_.emplace_back(to, message.dump());
        while (!mail_.empty() || !wakes_.empty()) {
            if (mail_.empty())
                mail_.emplace_back("session",
                                   Json{{"type", "wake"}, {"name", wakes_.extract(wakes_.begin()).value()}}.dump());
            const auto [worker, text] = mail_.front();
            mail_.pop_front();
            worker == "page" ? show(Json::parse(text)) : engine(worker).receive(text);
        }
    }

    void use(const std::string& id, const Json& value = {}) {
        send({{"type", "control"}, {"id", id}, {"value", value}});
    }

    std::map<std::string, Json> last;
    std::map<std::string, Json> areas;

private:
    PageEngine& engine(const std::string& name) {
        const auto post = [this](const std::string& to, const std::string& text, const std::string& /*slot*/) {
            mail_.emplace_back(to, text);
        };
        return engines_.try_emplace(name, post).first->second;
    }

    void show(const Json& message) {
        const std::string type = message.at("type").get<std::string>();
        last[type] = message;
        if (type == "wake") wakes_.insert(message.at("name").get<std::string>());
        if (type == "stop") engines_.erase(message.at("worker").get<std::string>());
        if (type != "widgets") return;
        for (const auto& area : message.at("areas").items()) areas[area.key()] = area.value();
    }

    std::deque<std::pair<std::string, std::string>> mail_;
    std::set<std::string> wakes_;
    std::map<std::string, PageEngine> engines_;
};

TEST(PageLink, IsEmptyAtTheStartAndGivesBackAllThatWasChanged) {
    const PageContents contents = small_page();
    PageState state = PageState::at_start_of(contents);
    EXPECT_EQ(link_to(state, contents), "");
    StepState& step = state.steps[0];
    step.study.seed = UINT64_MAX;
    step.study.title = "größe </script>";
    step.study.sweeps.clear();
    step.run = 1;
    step.inspector = "conditioning";
    step.guess[1] = {{1, 2}, {3, 4e-9}};
    const std::string link = link_to(state, contents);
    EXPECT_EQ(link.find_first_of("+/=%"), std::string::npos);
    const StepState again = state_of_link(link, contents).steps.at(0);
    EXPECT_EQ(study_text(again.study), study_text(step.study));
    EXPECT_EQ(std::tie(again.run, again.inspector), std::tie(step.run, step.inspector));
    EXPECT_EQ(again.guess.at(1).at(1).y, 4e-9);
    for (std::size_t length = 1; length < link.size(); ++length)
        EXPECT_THROW(state_of_link(link.substr(0, length), contents), InputError) << length;
}

TEST(PageLink, ThatDoesNotSuitThePageIsRefused) {
    for (const std::string& text : std::vector<std::string>{
             R"({"step": 1})", R"({"step": -1})", R"({"1": {}})", R"({"0": 3})", R"({"0": {"study": null}})", "[]",
             R"({"0": {"study": {"runs": -4}}})", R"({"0": {"inspector": "nothing"}})",
             R"({"0": {"guess": [{"points": [["a", 1]]}]}})", std::string(2'000'000, ' ') + "{}"})
        EXPECT_THROW(state_of_link(to_base64(deflated(text)), small_page()), InputError) << text.substr(0, 50);
}

TEST(PageSession, AfterAnyControlsItsRowsAreThoseOfItsLink) {
    const PageContents contents = small_page();
    PageInMemory page(contents);
    std::mt19937 random(1);
    Runner runner(2);
    int compared = 0;
    for (int turn = 0; turn < 80; ++turn) {
        const Json list = page.areas.at(turn % 4 == 3 ? "tabs" : turn % 16 == 14 ? "tools" : "controls");
        if (list.empty()) continue;
        const Json& widget = list[random() % list.size()];
        SCOPED_TRACE(widget.dump());
        // The lower ends of the sliders keep the fits quick.
        const Json value = widget["kind"] == "list"     ? widget["entries"][random() % widget["entries"].size()]["key"]
                           : widget["kind"] == "slider" ? Json(random() % 10)
                           : widget["kind"] == "text"   ? Json(turn % 2 == 0 ? "3" : "(")
                                                        : Json(turn % 2 == 0);
        page.use(widget["id"].get<std::string>(), value);
        ASSERT_FALSE(page.last.contains("failed")) << page.last["failed"];
        EXPECT_EQ(page.last["status"]["busy"], false);
        page.last.erase("download");
        page.use("download.csv");
        if (!page.last.contains("download")) {
            EXPECT_FALSE(page.areas.at("messages").empty());
            page.use("reset");
            continue;
        }
        const std::string link = page.last.contains("link") ? page.last["link"]["link"].get<std::string>() : "";
        const Study study = state_of_link(link, contents).steps[0].study;
        EXPECT_EQ(page.last["download"]["text"], runs_csv(study, runner.run(study)));
        ++compared;
    }
    EXPECT_GT(compared, 50);
}

}  // namespace
}  // namespace descent
