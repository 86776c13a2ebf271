#include "ui/export/study_page.hpp"

#include "core/base/text/maths.hpp"
#include "core/io/data_records.hpp"
#include "core/io/figure_stamp.hpp"
#include "core/io/study_file.hpp"
#include "core/plot/panels/caption.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "ui/text.hpp"

namespace descent {

std::string studyPage(const Exported& given, const std::filesystem::path& path, const ReportProgress& progress) {
    const Study published = for_publication(given.study, path, given.results.plan.get());
    WebStep step{.caption = caption(given.study, given.results, given.figure),
                 .page = {.start = start_of_study(published), .saved = study_text(published, given.results)},
                 .files = published_files(given.study, published)};
    const bool showsRows = given.data == PageData::included || given.study.view.animation.data_rows;
    step.stills = runInBackground<Stills>(
        [page = step.page, study = given.study, results = given.results, figure = given.figure, showsRows](
            const std::stop_token& stop, const ReportProgress& /*report*/) {
            return stills_of(page, study, results, figure, showsRows, stop);
        },
        [&](double /*share*/) { progress(0.5); });
    const std::string title = typeset_study(published).study.title;
    return htmlOf({.name = path.stem().string(),
                   .plainTitle = title.empty() ? "Descent Lab" : qt(as_plain(title)),
                   .heading = "Descent Lab",
                   .steps = {step},
                   .stamp = study_stamp(published),
                   .look = published.view.page,
                   .data = given.data});
}

}  // namespace descent
