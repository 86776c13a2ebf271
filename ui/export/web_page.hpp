// Writes a study or a lesson as one web page, which shows finished pictures at once and then computes.
#pragma once

#include <QHash>
#include <QString>

#include "core/web/page_contents.hpp"
#include "core/web/stills.hpp"

namespace descent {

/// Whether a page carries the data files that it reads. If not, its reader can drop them in.
enum class PageData { left_out, included };

/// The texts are HTML, and may be empty.
struct WebStep {
    QString heading;
    QString words;
    /// What stands under the controls, such as the answer.
    QString after;
    std::string caption;
    PageStep page;
    Stills stills;
    /// Each data file's path on this machine, by the path that the page's study has for it.
    std::map<std::string, std::string> files;
};

struct WebPage {
    std::string name;
    QString plainTitle;
    QString heading;
    std::vector<WebStep> steps;
    QString closing;
    /// The study that the file opens as in the program, if any.
    std::string stamp;
    Page look;
    PageData data = PageData::left_out;
};

std::string htmlOf(WebPage page);

/// Fills in resources/page.html. The fields "heading", "body" and "footer" are HTML, and "title" is escaped text.
std::string filledPage(QHash<QString, QString> fields);

}  // namespace descent
