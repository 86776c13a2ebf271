#include "ui/export/handout_pages.hpp"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <QTextBlock>
#include <QTextDocument>

#include "ui/charts/fonts.hpp"
#include "ui/export/figure_renderer.hpp"

namespace descent {

namespace {

/// The text is laid out in units of a sixth of a millimetre. The text area is A4 less its margins.
constexpr double unitsPerMm = 6;
constexpr QSizeF textAreaMm(174, 257);

Page figurePageFor(const Figure& figure) {
    const double height = figure.row_of_squares()                   ? 62
                          : figure.of_one_run && figure.rows() == 1 ? 72
                                                                    : std::min(200.0, 36 + 48.0 * figure.rows());
    return {.width_mm = textAreaMm.width() - 1, .height_mm = height, .font_pt = 9};
}

/// Returns the HTML for the PDF. A blank picture reserves the place of each figure, which is later painted over it.
QString printedHtml(const Handout& handout) {
    QString html = handout.opening;
    for (const HandoutStep& step : handout.steps) {
        html += step.heading + step.words;
        for (const Figure& figure : step.figures) {
            const Page page = figurePageFor(figure);
            html += QString("<p style='margin:0'><img src='blank' width='%1' height='%2'></p>")
                        .arg(page.width_mm * unitsPerMm)
                        .arg(page.height_mm * unitsPerMm);
        }
        if (!step.answer.isEmpty())
            html += "<table width='100%' cellpadding='10' bgcolor='#f1f6fa'><tr><td><b>" + QObject::tr("Answer") +
                    "</b>" + step.answer + "</td></tr></table>";
        if (step.open) html += "<p style='color:#6b7280'>" + QObject::tr("Your answer:") + "<br><br><br></p>";
    }
    return html + handout.closing;
}

/// Inserts a page break before each step that would otherwise run over the end of a page.
void keepStepsWhole(QTextDocument& text) {
    const auto pageOf = [&](const QTextBlock& block) {
        return static_cast<int>(text.documentLayout()->blockBoundingRect(block).bottom() / text.pageSize().height());
    };
    const auto startsStep = [](const QTextBlock& block) { return block.blockFormat().headingLevel() == 2; };
    bool first = true;
    for (QTextBlock heading = text.begin(); heading.isValid(); heading = heading.next()) {
        if (!startsStep(heading) || std::exchange(first, false)) continue;
        QTextBlock last = heading;
        while (last.next().isValid() && !startsStep(last.next())) last = last.next();
        if (pageOf(heading) == pageOf(last)) continue;
        QTextBlockFormat format;
        format.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
        QTextCursor(heading).mergeBlockFormat(format);
        // Without this, Qt leaves the later blocks without any lines.
        text.markContentsDirty(0, text.characterCount());
    }
}

std::vector<std::pair<QPointF, const Figure*>> figurePlaces(const QTextDocument& text, const Handout& handout) {
    std::vector<std::pair<QPointF, const Figure*>> places;
    QTextBlock block = text.begin();
    for (const HandoutStep& step : handout.steps) {
        for (const Figure& figure : step.figures) {
            while (block.isValid() && (block.begin().atEnd() || !block.begin().fragment().charFormat().isImageFormat()))
                block = block.next();
            places.emplace_back(block.layout()->position() + block.layout()->lineAt(0).position(), &figure);
            block = block.next();
        }
    }
    return places;
}

}  // namespace

std::string handoutPdf(const Handout& handout) {
    QTextDocument text;
    text.setDefaultFont(figureFont({20}, false));
    text.setUseDesignMetrics(true);
    text.setDocumentMargin(0);
    text.setDefaultStyleSheet(
        "h1 { font-size: x-large } h2 { font-size: large; color: #0064a0; margin: 24px 0 8px 0 }");
    QImage blank(1, 1, QImage::Format_RGB32);
    blank.fill(Qt::white);
    text.addResource(QTextDocument::ImageResource, QUrl("blank"), blank);
    text.setHtml(printedHtml(handout));
    const QSizeF textArea = textAreaMm * unitsPerMm;
    text.setPageSize(textArea);
    keepStepsWhole(text);
    const int pages = text.pageCount();
    const auto places = figurePlaces(text, handout);

    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Descent Lab");
    writer.setTitle(handout.plainTitle.simplified());
    writer.setPageSize(QPageSize(QPageSize::A4));
    writer.setPageMargins({18, 18, 18, 12}, QPageLayout::Millimeter);
    QPainter painter(&writer);
    for (int page = 0; page < pages; ++page) {
        if (page > 0) writer.newPage();
        const QRectF window(QPointF(0, page * textArea.height()), textArea);
        painter.save();
        painter.scale(writer.width() / textArea.width(), writer.width() / textArea.width());
        painter.translate(-window.topLeft());
        QAbstractTextDocumentLayout::PaintContext context;
        context.palette.setColor(QPalette::Text, Qt::black);  // The text is black in the dark theme too.
        context.clip = window;
        painter.setClipRect(window);
        text.documentLayout()->draw(&painter, context);
        painter.setClipping(false);
        for (const auto& [corner, figure] : places) {
            if (!window.contains(corner + QPointF(1, 1))) continue;
            const Page own = figurePageFor(*figure);
            FigureRenderer renderer(own, *figure);
            renderer.paintInto(painter, {corner, QSizeF(own.width_mm, own.height_mm) * unitsPerMm});
        }
        painter.setFont(figureFont({16}, false));
        painter.setPen(Qt::darkGray);
        painter.drawText(QRectF(window.bottomLeft(), QSizeF(textArea.width(), 9 * unitsPerMm)), Qt::AlignCenter,
                         QString::number(page + 1));
        painter.restore();
    }
    painter.end();
    return buffer.data().toStdString();
}

}  // namespace descent
