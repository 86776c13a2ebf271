#include "ui/lessons/passage.hpp"

#include <QTextBlock>
#include <QTextDocument>
#include <QTextList>

#include "core/text/maths.hpp"
#include "ui/text.hpp"

namespace descent {

namespace {

/// A noncharacter holds the place of each formula, so that Markdown finds no stars or underscores in it.
constexpr QChar formulaPlace(0xFDEF);

struct Paragraph {
    QString html;
    QString list;  ///< "ul" or "ol" for an item.
};

QString fragmentHtml(const QTextFragment& fragment) {
    QString html = fragment.text().remove(QChar::ObjectReplacementCharacter).toHtmlEscaped();
    const QTextCharFormat format = fragment.charFormat();
    if (format.fontFixedPitch() || format.fontFamilies().isValid()) html = "<code>" + html + "</code>";
    if (format.fontItalic()) html = "<i>" + html + "</i>";
    if (format.fontWeight() >= QFont::Bold) html = "<b>" + html + "</b>";
    return html.replace(QChar::LineSeparator, "<br>");
}

std::vector<Paragraph> paragraphsOf(const Lesson& lesson, const std::string& text) {
    if (!lesson.markdown) return {{lineHtml(lesson, text)}};
    QString source;
    QStringList formulas;
    for (const Stretch& stretch : lesson.math ? stretches_of(mark_maths(text).text) : std::vector<Stretch>{{text}}) {
        source += stretch.maths ? QString(formulaPlace) : qt(stretch.text).remove(formulaPlace);
        if (stretch.maths) formulas += qt(as_html(stretch.text));
    }
    QTextDocument parsed;
    parsed.setMarkdown(source, {QTextDocument::MarkdownDialectCommonMark, QTextDocument::MarkdownNoHTML});
    std::vector<Paragraph> out;
    for (QTextBlock block = parsed.begin(); block.isValid(); block = block.next()) {
        QString html;
        for (auto piece = block.begin(); !piece.atEnd(); ++piece) html += fragmentHtml(piece.fragment());
        for (qsizetype at = 0; (at = html.indexOf(formulaPlace, at)) >= 0 && !formulas.isEmpty();)
            html.replace(at, 1, formulas.takeFirst());
        const QTextList* list = block.textList();
        out.push_back({html, list == nullptr                                          ? ""
                             : list->format().style() == QTextListFormat::ListDecimal ? "ol"
                                                                                      : "ul"});
    }
    return out;
}

QString joinedHtml(const std::vector<Paragraph>& paragraphs) {
    QString html;
    QString open;
    for (const auto& [words, list] : paragraphs) {
        if (list != open && !open.isEmpty()) html += "</" + open + ">";
        if (list != open && !list.isEmpty())
            html += "<" + list + " style='margin:0 0 6px 18px;padding:0;-qt-list-indent:0'>";
        open = list;
        html += list.isEmpty() ? "<p style='margin:0 0 6px 0'>" + words + "</p>"
                               : "<li style='margin-bottom:4px'>" + words + "</li>";
    }
    return open.isEmpty() ? html : html + "</" + open + ">";
}

}  // namespace

QString lineHtml(const Lesson& lesson, const std::string& text) {
    return (lesson.math ? qt(as_html(mark_maths(text).text)) : qt(text).toHtmlEscaped()).replace('\n', "<br>");
}

QString equationHtml(const Lesson& lesson, const LessonStep& step) {
    const QString html = lineHtml(lesson, step.equation);
    const bool typeset = lesson.math && mark_maths(step.equation).text != step.equation;
    return typeset || html.isEmpty() ? html : "<i>" + html + "</i>";
}

QString passageHtml(const Lesson& lesson, const std::string& text, const QString& lead) {
    if (text.empty()) return {};
    std::vector<Paragraph> paragraphs = paragraphsOf(lesson, text);
    if (!lead.isEmpty()) {
        if (!paragraphs.front().list.isEmpty()) paragraphs.insert(paragraphs.begin(), Paragraph{});
        paragraphs.front().html.prepend("<b>" + lead + "</b> ");
    }
    return joinedHtml(paragraphs);
}

QString learnedHtml(const Lesson& lesson) {
    std::vector<Paragraph> items;
    const auto add = [&](const QString& lead, const std::string& text) {
        QStringList parts;
        for (const Paragraph& paragraph : paragraphsOf(lesson, text)) parts += paragraph.html;
        items.push_back({lead + parts.join(' '), "ul"});
    };
    for (const std::string& point : lesson.learned) add({}, point);
    for (const LessonStep& step : lesson.steps) {
        if (lesson.learned.empty())
            add("<b>" + lineHtml(lesson, step.title) + "</b>" + (step.answer.empty() ? "" : "<br>"), step.answer);
    }
    return joinedHtml(items);
}

}  // namespace descent
