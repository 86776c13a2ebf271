#include "ui/export/web_page.hpp"

#include <QRawFont>
#include <QRegularExpression>
#include <nlohmann/json.hpp>

#include "core/base/system/files.hpp"
#include "core/base/text/maths.hpp"
#include "core/base/text/packing.hpp"
#include "core/plot/panels/study_figure.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "core/web/picture.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/export/web_engine.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

/// A page carries the results of its steps for as long as it stays below this size. The reader computes the others.
constexpr qsizetype mostPageBytes = 3'850'000;

/// Returns that resource with each @name@ in it replaced by that field, in one pass.
QString filled(const QString& resource, const QHash<QString, QString>& fields) {
    static const QRegularExpression field("@(\\w+)@");
    const QString text = QString::fromUtf8(bundledFile(resource));
    QString out;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : field.globalMatch(text)) {
        out += text.sliced(done, match.capturedStart() - done) + fields.value(match.captured(1));
        done = match.capturedEnd();
    }
    return out + text.sliced(done);
}

/// The widths of the Latin, Greek and Cyrillic letters, of punctuation, and of the mathematical symbols.
FontWidths fontWidths(bool serif) {
    FontWidths widths{serif};
    for (const bool bold : {false, true}) {
        // The serif family lacks some symbols, which then come from the sans-serif one.
        for (const bool family : {false, serif}) {
            const QRawFont font(bundledFile(fontFile({0, bold}, family)), 1000, QFont::PreferNoHinting);
            for (const auto& [first, last] :
                 {std::pair(0x20, 0x4ff), {0x2000, 0x22ff}, {0x25a0, 0x25ff}, {0x27e8, 0x27e9}}) {
                for (int code = first; code <= last; ++code) {
                    const QList<quint32> glyph = font.glyphIndexesForString(QChar(code));
                    if (glyph.value(0) != 0)
                        widths.characters[code].at(bold ? 1 : 0) =
                            qRound(font.advancesForGlyphIndexes(glyph).front().x());
                }
            }
        }
    }
    return widths;
}

QString packed(const QString& attribute, const std::string& bytes) {
    return "<script type='text/plain' " + attribute + ">" + qt(to_base64(deflated(bytes))) + "</script>\n";
}

QString area(const char* name, const char* layout = "row") {
    return QString("<div class='%1' data-area='%2'></div>").arg(layout, name);
}

struct Still {
    QString svg;
    QString words;
    bool wide = false;
};

/// Draws the figure for a laptop's screen. The engine draws it again for the room that it really has.
Still stillOf(const std::optional<Figure>& figure, bool alone, bool stacked, const WebPage& page,
              const FontWidths& font) {
    if (!figure) return {};
    Picture picture;
    const bool wide = needs_whole_width(*figure);
    picture.lay_out(for_readers(*figure),
                    {.width = alone || wide ? whole_width : half_width, .dark = page.look.dark(), .stacked = stacked},
                    font);
    return {qt(picture.svg(font)), qt(picture.words()).toHtmlEscaped(), wide};
}

QString picturesHtml(const WebStep& step, const WebPage& page, const FontWidths& font) {
    const auto place = [](const char* name, const char* worker, const Still& still) {
        return QString(R"(<div data-picture="%1" data-worker="%2" role="img" aria-label="%3">%4</div>)")
            .arg(name, worker, still.words, still.svg);
    };
    const bool hasInspector = !step.page.start.inspector.empty();
    const auto& [plotFigure, fitFigure] = step.stills;
    const bool both = step.page.shows_plot && plotFigure && fitFigure;
    const bool stacked = both && (needs_whole_width(*plotFigure) || needs_whole_width(*fitFigure));
    const Still fit = stillOf(fitFigure, !both || stacked, stacked, page, font);
    const Still plot = stillOf(plotFigure, !both || stacked || step.page.start.concealed, stacked, page, font);
    QString html;
    if (step.page.shows_plot)
        html +=
            QString("<div class='pane %1'>").arg(plot.wide ? "wide" : "") + place("plot", "session", plot) + "</div>";
    if (hasInspector)
        html += QString("<div class='pane inspector once-shown %1 %2'>")
                    .arg(fit.wide ? "wide" : "", step.stills.fit ? "" : "live-only") +
                area("tabs") + area("replay") + place("fit", "fit", fit) + area("subject") + "</div>";
    return "<div class='pictures'>" + area("messages") + "<div class='panes'>" + html + "</div></div>";
}

QString stepHtml(const WebStep& step, const WebPage& page, const FontWidths& font) {
    const std::string description = typeset_study(step.page.start.study).study.description;
    QString below = area("tools");
    if (!description.empty()) below += "<p class='description once-shown'>" + qt(as_html(description)) + "</p>";
    if (!step.caption.empty())
        below += "<details class='caption once-shown'><summary>" + QObject::tr("How the first picture was made") +
                 "</summary>" + qt(as_html(step.caption)) + "</details>";
    return QString("<section class='step %1 %2'>")
               .arg(&step == page.steps.data() ? "current" : "", step.page.start.concealed ? "concealed" : "") +
           "<div class='words'>" + step.heading + step.words + "</div>" + picturesHtml(step, page, font) +
           "<div class='controls'>" + area("controls", "") + step.after + "</div><div class='tools'>" + below +
           "</div></section>\n";
}

/// What the engine starts from: the steps, with the results that fit into `room` bytes, and the data if that is wanted.
QString contentsHtml(const WebPage& page, const FontWidths& font, qsizetype room) {
    PageContents contents{.name = page.name,
                          .has_closing = !page.closing.isEmpty(),
                          .carries_data = page.data == PageData::included,
                          .font = font};
    std::map<std::string, std::string> files;

    for (const WebStep& step : page.steps) {
        std::string& saved = contents.steps.emplace_back(step.page).saved;
        const qsizetype size = std::ssize(saved) > 20 * room ? room + 1 : std::ssize(to_base64(deflated(saved)));
        if (size > room) {
            saved.clear();
        } else {
            room -= size;
        }
        if (page.data == PageData::included) files.insert(step.files.begin(), step.files.end());
    }
    QString html =
        packed("id='contents'", contents_to_json(contents).dump(-1, ' ', false, Json::error_handler_t::replace));
    for (const auto& [name, path] : files)
        html += packed("data-file=\"" + qt(name).toHtmlEscaped() + "\"", read_file(path, SIZE_MAX));
    return html;
}

}  // namespace

std::string filledPage(QHash<QString, QString> fields) {
    const auto colour = [](const std::string& name, bool dark) { return qt(hex_colour(colour_on(name, dark))); };
    fields["style"] = filled(":/page.css", {{"paper", colour(paper, false)},
                                            {"ink", colour(ink, false)},
                                            {"muted", colour(muted, false)},
                                            {"darkPaper", colour(paper, true)},
                                            {"darkInk", colour(ink, true)},
                                            {"darkMuted", colour(muted, true)}});
    return filled(":/page.html", fields).toStdString();
}

std::string htmlOf(WebPage page) {
    const FontWidths font = fontWidths(page.look.serif());
    const QString engine = webEngine();
    QString body;
    for (WebStep& step : page.steps) {
        // Without the engine, nothing could show the curve later.
        if (engine.isEmpty() && !step.page.saved.empty()) step.page.start.concealed = false;
        if (step.page.start.concealed && step.stills.plot) step.stills.plot = concealed(*step.stills.plot);
        body += stepHtml(step, page, font);
    }
    if (!page.closing.isEmpty())
        body += "<section class='step closing'>" + area("messages") + page.closing + "</section>";
    const QString made = page.stamp.empty() ? QObject::tr("Made with Descent Lab.")
                                            : QObject::tr("Descent Lab opens this file as a study.");
    const qsizetype room = mostPageBytes - engine.size() - body.toUtf8().size();
    return filledPage(
        {{"stamp", qt(page.stamp)},
         {"live", engine.isEmpty() ? "" : "live"},
         {"theme", page.look.dark() ? "dark" : "light"},
         {"title", page.plainTitle.toHtmlEscaped()},
         {"heading", page.heading},
         {"body", body},
         {"footer", "<p>" + made + "</p>" + (engine.isEmpty() ? "" : contentsHtml(page, font, room) + engine)}});
}

}  // namespace descent
