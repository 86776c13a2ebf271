#include "ui/lessons/lesson_html.hpp"

#include <QRegularExpression>
#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>

#include "core/base/text/maths.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

/// These Unicode noncharacters stand in for what the Markdown parser must not see: a formula, and the star of a product
/// such as 5*d.
constexpr QChar formulaPlace(0xFDEF);
constexpr QChar starPlace(0xFDEE);

struct Paragraph {
    QString html;
    bool bullet = false;
    int indent = 0;
};

/// Marks the mathematics between dollar signs. It works line by line, so that a price such as $5 in one paragraph does
/// not start a formula that ends in the next.
MarkedText markedLines(const std::string& text) {
    static const QRegularExpression displayed(R"(\$\$([^$]+)\$\$)");
    MarkedText out;
    for (QString line : qt(text).split('\n')) {
        const MarkedText marked = mark_maths(line.replace(displayed, R"($\1$)").toStdString());
        out.text += marked.text + "\n";
        if (out.fault.empty()) out.fault = marked.fault;
    }
    out.text.pop_back();
    return out;
}

QString fragmentHtml(const QTextFragment& fragment) {
    QString html = fragment.text().remove(QChar::ObjectReplacementCharacter).toHtmlEscaped();
    const QTextCharFormat format = fragment.charFormat();
    if (format.fontFixedPitch() || format.fontFamilies().isValid()) html = "<code>" + html + "</code>";
    if (format.fontItalic()) html = "<i>" + html + "</i>";
    if (format.fontWeight() >= QFont::Bold) html = "<b>" + html + "</b>";
    return html.replace(QChar::LineSeparator, "<br>").replace(starPlace, '*');
}

std::vector<Paragraph> paragraphsOf(const Lesson& lesson, const std::string& text) {
    if (!lesson.markdown) return {{lineHtml(lesson, text)}};
    QString source;
    QStringList formulas;
    std::vector<TextSegment> stretches = {{text}};
    if (lesson.math) stretches = segments_of(markedLines(text).text);
    for (const TextSegment& stretch : stretches) {
        source += stretch.maths ? QString(formulaPlace) : qt(stretch.text).remove(formulaPlace);
        if (stretch.maths) formulas += qt(as_html(stretch.text));
    }
    static const QRegularExpression product(R"((?<=[\w)])\*(?=[\w(]))");
    QTextDocument parsed;
    parsed.setMarkdown(source.replace(product, starPlace),
                       {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    std::vector<Paragraph> out;
    for (QTextBlock block = parsed.begin(); block.isValid(); block = block.next()) {
        QString html;
        for (auto piece = block.begin(); !piece.atEnd(); ++piece) html += fragmentHtml(piece.fragment());
        for (qsizetype at = 0; (at = html.indexOf(formulaPlace, at)) >= 0 && !formulas.isEmpty();)
            html.replace(at, 1, formulas.takeFirst());
        const QTextList* list = block.textList();
        const bool numbered = list != nullptr && list->format().style() == QTextListFormat::ListDecimal;
        out.push_back({numbered ? list->itemText(block) + " " + html : html, list != nullptr && !numbered,
                       list != nullptr ? list->format().indent() : 0});
    }
    return out;
}

QString joinedHtml(const std::vector<Paragraph>& paragraphs) {
    QString html;
    for (const auto& [words, bullet, indent] : paragraphs) {
        const QString margins = QString("margin:0 0 6px %1px").arg(20 * (bullet ? indent : std::max(0, indent - 1)));
        html += bullet ? "<ul style='" + margins + ";padding:0;-qt-list-indent:0'><li style='margin-bottom:4px'>" +
                             words + "</li></ul>"
                       : "<p style='" + margins + "'>" + words + "</p>";
    }
    return html;
}

}  // namespace

QString lineHtml(const Lesson& lesson, const std::string& text) {
    return (lesson.math ? qt(as_html(markedLines(text).text)) : qt(text).toHtmlEscaped()).replace('\n', "<br>");
}

QString equationHtml(const Lesson& lesson, const LessonStep& step) {
    static const QRegularExpression sign("([+−])");
    // The zero-width space lets a long sum wrap.
    const QString html = lineHtml(lesson, step.equation).replace(sign, "\\1\u200B");
    const bool typeset = lesson.math && markedLines(step.equation).text != step.equation;
    return typeset || html.isEmpty() ? html : "<i>" + html + "</i>";
}

QString passageHtml(const Lesson& lesson, const std::string& text, const QString& lead) {
    if (text.empty()) return {};
    std::vector<Paragraph> paragraphs = paragraphsOf(lesson, text);
    if (!lead.isEmpty()) {
        if (paragraphs.front().indent > 0) paragraphs.insert(paragraphs.begin(), Paragraph{});
        paragraphs.front().html.prepend("<b>" + lead + "</b> ");
    }
    return joinedHtml(paragraphs);
}

QString mathsError(const Lesson& lesson, const LessonStep& step) {
    for (const std::string& text : {step.title, step.text, step.equation, step.predict, step.attempt, step.answer}) {
        if (const std::string fault = markedLines(text).fault; lesson.math && !fault.empty()) return qt(fault);
    }
    return {};
}

QString learnedHtml(const Lesson& lesson) {
    std::vector<Paragraph> items;
    const auto add = [&](const QString& lead, const std::string& text) {
        QStringList parts;
        for (const Paragraph& paragraph : paragraphsOf(lesson, text)) parts += paragraph.html;
        items.push_back({lead + parts.join(' '), true, 1});
    };
    for (const std::string& point : lesson.learned) add({}, point);
    for (const LessonStep& step : lesson.steps) {
        if (lesson.learned.empty())
            add("<b>" + lineHtml(lesson, step.title) + "</b>" + (step.answer.empty() ? "" : "<br>"), step.answer);
    }
    return joinedHtml(items);
}

}  // namespace descent
