// Fills in resources/figure.html. Every frame is painted here, once for a wide and once for a narrow screen; the page's
// script only chooses which to show.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

#include "core/base/text/maths.hpp"
#include "core/base/text/spelling.hpp"
#include "core/io/study_file.hpp"
#include "core/plot/figure/readout.hpp"
#include "core/plot/page/page_sizes.hpp"
#include "core/plot/panels/typeset_study.hpp"
#include "ui/charts/fonts.hpp"
#include "ui/document/catalogue.hpp"
#include "ui/export/animation_files.hpp"
#include "ui/export/figure_renderer.hpp"
#include "ui/text.hpp"

namespace descent {
namespace {

/// Returns the bytes as a zlib stream in Base64. qCompress puts four bytes of length first, which are dropped.
QString packed(const QByteArray& bytes) {
    return QString::fromLatin1(qCompress(bytes, 6).mid(4).toBase64());
}

/// Replaces each match of the pattern by make(match), in one pass.
template <typename Make>
QString withEach(const QString& text, const QRegularExpression& pattern, const Make& make) {
    QString out;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : pattern.globalMatch(text)) {
        out += QStringView(text).sliced(done, match.capturedStart() - done);
        out += make(match);
        done = match.capturedEnd();
    }
    return out.append(QStringView(text).sliced(done));
}

/// Returns the figure's <svg> element, without empty groups and with coordinates cut to a tenth of a pixel. Quotes in
/// the user's text are escaped, so the patterns cannot match there.
QString compactSvg(FigureRenderer& renderer) {
    static const QRegularExpression coordinates(R"( (cx|cy|d|points)="[^"]*")");
    static const QRegularExpression fine(R"((?<=\.\d)\d+(?![\de]))");
    static const QRegularExpression idle(R"(<g [^>]*>\s*</g>\s*|<title>.*</title>|<desc>.*</desc>)");
    const QString svg = QString::fromUtf8(renderer.svg("")).remove(idle);
    return withEach(svg.mid(svg.indexOf("<svg")), coordinates,
                    [](const QRegularExpressionMatch& match) { return match.captured().remove(fine); });
}

/// Stores each distinct piece of text once. Frames share most of their SVG, so each frame is a list of indices into
/// this table.
class PieceTable {
public:
    QJsonArray frame(const QString& svg) {
        static const QRegularExpression groupStart("(?=<g )");
        QJsonArray out;
        for (const QString& piece : svg.split(groupStart)) out.append(numberOf(piece));
        return out;
    }

    /// Returns the hover regions of a panel. Each is [left, top, right, bottom, index of the piece that holds its
    /// text].
    QJsonArray spots(const Panel& panel, const Box& area) {
        QJsonArray out;
        const auto add = [&](const Point& from, const Point& to, const Point& asked) {
            const QString text = qt(joined(readout_at(panel, asked, 0.06), "\n"));
            const Point low = area.at(from);
            const Point high = area.at(to);
            out.append(QJsonArray{qRound(low.x), qRound(high.y), qRound(high.x), qRound(low.y), numberOf(text)});
        };
        if (panel.heat) {
            for (const HeatMap::Tile& tile : panel.heat->tiles)
                add(panel.clamped_place(tile.low), panel.clamped_place(tile.high), panel.clamped_place(tile.centre));
            return out;
        }
        constexpr int strips = 200;
        for (int k = 0; k < strips; ++k) add({1.0 * k / strips, 0}, {(k + 1.0) / strips, 1}, {(k + 0.5) / strips, 0.5});
        return out;
    }

    [[nodiscard]] const QJsonArray& pieces() const { return pieces_; }

private:
    qsizetype numberOf(const QString& piece) {
        if (!numbers_.contains(piece)) {
            numbers_.insert(piece, pieces_.size());
            pieces_.append(piece);
        }
        return numbers_.value(piece);
    }

    QJsonArray pieces_;
    QHash<QString, qsizetype> numbers_;
};

void addFacesOf(const Layout& layout, std::set<Type>& faces) {
    faces.insert(Type{0});
    std::vector<Words> all = layout.words;
    for (const Frame& frame : layout.frames) all.insert(all.end(), {frame.x_label, frame.y_label});
    for (const Words& words : all) {
        for (const TypesetLine& line : words.block.lines) {
            for (const TypesetLine::Run& run : line.runs) faces.insert({0, run.type.bold, run.type.italic});
        }
    }
}

/// Returns the template's fields, except for the fonts and the study. The font faces in use are added to `faces`.
QHash<QString, QString> pageFields(const AnimationClip& clip, const Study& study, const std::string& caption,
                                   const ReportProgress& progress, std::set<Type>& faces) {
    const Page& own = study.view.page;
    const Figure& first = clip.frames.front().figure;
    PieceTable table;
    QJsonArray layouts;
    QString still;
    double painted = 0;
    for (const bool narrow : {false, true}) {
        FigureRenderer renderer(screen_page(own, first, narrow));
        QJsonArray frames;
        QJsonArray spots;
        for (const AnimationClip::Frame& frame : clip.frames) {
            progress(painted++ / (2 * static_cast<double>(clip.frames.size())));
            renderer.show(frame.figure);
            const QString svg = compactSvg(renderer);
            if (still.isEmpty()) still = svg;
            frames.append(table.frame(svg));
            addFacesOf(renderer.layout(), faces);
        }
        const std::vector<Panel>& panels = clip.frames.back().figure.panels;
        for (std::size_t k = 0; k + (clip.ends_with_fit ? 1 : 0) < panels.size(); ++k)
            spots.append(table.spots(panels[k], renderer.layout().frames[k].area));
        layouts.append(QJsonObject{{"frames", frames}, {"spots", spots}});
    }
    QJsonArray labels;
    for (const AnimationClip::Frame& frame : clip.frames) labels.append(qt(frame.label));
    const QJsonObject data{
        {"pieces", table.pieces()}, {"layouts", layouts}, {"labels", labels}, {"seconds", clip.frame_seconds}};

    const Study marked = typeset_study(study).study;
    const auto colour = [&](const std::string& name) { return qt(hex_colour(colour_on(name, own.dark()))); };
    return {{"title", marked.title.empty() ? "Descent Lab" : qt(as_html(as_plain(marked.title)))},
            {"description", qt(as_html(marked.description))},
            {"caption", qt(as_html(caption))},
            {"paper", own.transparent() ? "transparent" : colour(paper)},
            {"card", colour(paper)},
            {"ink", colour(ink)},
            {"muted", colour(muted)},
            {"family", "'" + fontFamily(own.serif()) + (own.serif() ? "', serif" : "', sans-serif")},
            {"still", still},
            {"film", packed(QJsonDocument(data).toJson(QJsonDocument::Compact))}};
}

}  // namespace

QString packedFonts(const std::set<Type>& faces, bool serif) {
    QJsonArray out;
    for (const Type& face : faces) {
        out.append(QJsonObject{{"family", fontFamily(serif)},
                               {"weight", face.bold ? "bold" : "normal"},
                               {"style", face.italic ? "italic" : "normal"},
                               {"packed", packed(bundledFile(fontFile(face, serif)))}});
    }
    return QString::fromLatin1(QJsonDocument(out).toJson(QJsonDocument::Compact));
}

QString filledPage(const QString& resource, const QHash<QString, QString>& fields) {
    static const QRegularExpression field("@(\\w+)@");
    return withEach(QString::fromUtf8(bundledFile(resource)), field,
                    [&](const QRegularExpressionMatch& match) { return fields.value(match.captured(1)); });
}

std::string webPage(const AnimationClip& clip, const Study& study, const std::string& caption,
                    const ReportProgress& progress) {
    std::set<Type> faces;
    QHash<QString, QString> fields = pageFields(clip, study, caption, progress, faces);
    fields["fonts"] = packedFonts(faces, study.view.page.serif());
    fields["stamp"] = qt(study_stamp(study));
    fields["caption"] += "Descent Lab opens this file as a study.";
    return filledPage(":/figure.html", fields).toStdString();
}

QString framedPage(const AnimationClip& clip, const Study& study, const std::string& caption,
                   const ReportProgress& progress, std::set<Type>& faces) {
    QHash<QString, QString> fields = pageFields(clip, study, caption, progress, faces);
    fields["fonts"] = "parent.fonts";
    return filledPage(":/figure.html", fields);
}

}  // namespace descent
