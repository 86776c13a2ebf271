#include "ui/help/manual.hpp"

#include <QDesktopServices>
#include <QGridLayout>
#include <QListWidget>
#include <QRegularExpression>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include "ui/controls/fields.hpp"
#include "ui/document/catalogue.hpp"

namespace descent {

namespace {

const QString manualFolder = ":/docs/";

class PageView : public QTextBrowser {
public:
    void showPage(const QString& page, const QString& section) {
        setMarkdown(QString::fromUtf8(bundledFile(manualFolder + page)));
        padTables();
        QTextBlock wanted = document()->begin();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            fitPictures(block);
            if (block.blockFormat().headingLevel() == 0) continue;
            QTextBlockFormat spaced;
            spaced.setTopMargin(fontMetrics().height());
            spaced.setBottomMargin(6);
            QTextCursor(block).mergeBlockFormat(spaced);
            static const QRegularExpression unlinked("[^\\w -]");
            if (block.text().toLower().remove(unlinked).replace(' ', '-') == section) wanted = block;
        }
        moveCursor(QTextCursor::End);
        setTextCursor(QTextCursor(wanted));
    }

    /// Loads a picture, scaled to the width in its URL's query, as in "a.png?300". Qt's own scaling would be coarse.
    QVariant loadResource(int /*type*/, const QUrl& name) override {
        const QImage picture(manualFolder + name.path());
        const int width = name.query().toInt();
        return width > 0 && width < picture.width() ? picture.scaledToWidth(width, Qt::SmoothTransformation) : picture;
    }

private:
    void padTables() {
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            auto* table = qobject_cast<QTextTable*>(frame);
            if (table == nullptr) continue;
            QTextTableFormat format = table->format();
            format.setBorderCollapse(true);
            format.setCellPadding(4);
            format.setBottomMargin(8);
            table->setFormat(format);
        }
    }

    void fitPictures(const QTextBlock& block) {
        for (auto piece = block.begin(); !piece.atEnd(); ++piece) {
            const QTextFragment fragment = piece.fragment();
            QTextImageFormat picture = fragment.charFormat().toImageFormat();
            if (!picture.isValid()) continue;
            QTextCursor cursor(block);
            const int room = (window()->width() * 3 / 4 - 60) / (cursor.currentTable() != nullptr ? 2 : 1);
            picture.setName(picture.name() + "?" + QString::number(room));
            cursor.setPosition(fragment.position());
            cursor.setPosition(fragment.position() + fragment.length(), QTextCursor::KeepAnchor);
            cursor.setCharFormat(picture);
        }
    }
};

}  // namespace

Manual::Manual(QWidget* parent, const QString& page) : QDialog(parent) {
    setObjectName("manualDialog");
    setWindowTitle(tr("Descent Lab manual"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(std::min(1150, parent->width() * 9 / 10), parent->height() * 9 / 10);
    auto* pages = new QListWidget;
    describe(pages, "manual.pages", tr("Pages"), tr("The pages of the manual."));
    pages->setWordWrap(true);
    pages->setSpacing(3);
    pages->setFixedWidth(width() / 5);
    // The README's table gives the pages' names and their order.
    QStringList files;
    static const QRegularExpression tableRow(R"(\n\| \[(.+)\]\(docs/(.+?)\))");
    for (const QRegularExpressionMatch& row : tableRow.globalMatch(QString::fromUtf8(bundledFile(":/README.md")))) {
        pages->addItem(row.captured(1));
        files += row.captured(2);
    }
    auto* view = new PageView;
    view->setObjectName("manual.text");
    view->setAccessibleName(tr("The manual"));
    view->setOpenLinks(false);
    view->document()->setDocumentMargin(16);
    auto* search = new QLineEdit;
    describe(search, "manual.search", tr("Find"), tr("Enter goes to the next place on this page."));
    search->setPlaceholderText(tr("Find on this page"));
    auto* grid = new QGridLayout(this);
    grid->addWidget(pages, 0, 0, 2, 1);
    grid->addWidget(search, 0, 1);
    grid->addWidget(view, 1, 1);

    connect(pages, &QListWidget::currentRowChanged, view, [=](int row) { view->showPage(files[row], {}); });
    connect(search, &QLineEdit::returnPressed, view, [=] {
        if (view->find(search->text())) return;
        view->moveCursor(QTextCursor::Start);
        view->find(search->text());
    });
    connect(view, &QTextBrowser::anchorClicked, view, [=](const QUrl& link) {
        if (!link.isRelative()) return void(QDesktopServices::openUrl(link));
        const int row = link.path().isEmpty() ? pages->currentRow() : static_cast<int>(files.indexOf(link.path()));
        if (row < 0) return;
        pages->setCurrentRow(row);
        view->showPage(files[row], link.fragment());
    });
    pages->setCurrentRow(static_cast<int>(files.indexOf(page)));
}

}  // namespace descent
