#include "ui/help/gallery_dialog.hpp"

#include <QKeyEvent>
#include <QPainter>

#include "ui/text.hpp"

namespace descent {

namespace {

constexpr int cardMargin = 7;

class Card : public QAbstractButton {
public:
    Card(const GalleryEntry& entry, const QString& title, QString sentence)
        : picture_(entry.picture()), sentence_(std::move(sentence)), lesson_(entry.lesson) {
        setObjectName("gallery." + qt(entry.name));
        setText(title.section(" · ", 0, 0));
        const std::vector<std::string> course = lessonNames();
        source_ = lesson_ ? tr("Lesson %1 of %2")
                                .arg(std::ranges::find(course, entry.name) - course.begin() + 1)
                                .arg(course.size())
                          : title.section(" · ", 1);
        setAccessibleName(title);
        setAccessibleDescription(sentence_);
        setAttribute(Qt::WA_Hover);
        setCursor(Qt::PointingHandCursor);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Minimum);
    }

    [[nodiscard]] QSize sizeHint() const override {
        return {minimumWidth(), sentenceBox().bottom() + fontMetrics().height() + 2 * cardMargin};
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        const bool lit = underMouse() || hasFocus();
        painter.setPen(QPen(palette().color(lit ? QPalette::Link : QPalette::Mid), lit ? 2 : 1));
        painter.setBrush(palette().base());
        painter.drawRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), 6, 6);
        if (!picture_.isNull())
            painter.drawPixmap(pictureBox(), picture_.scaled(pictureBox().size() * devicePixelRatioF(),
                                                             Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
        painter.setPen(palette().color(QPalette::Text));
        painter.drawText(sentenceBox(), Qt::TextWordWrap, sentence_);
        painter.setPen(palette().color(lesson_ ? QPalette::Link : QPalette::PlaceholderText));
        painter.setFont(lesson_ ? bold() : font());
        painter.drawText(rect().adjusted(cardMargin, 0, -cardMargin, -cardMargin), Qt::AlignBottom, source_);
        painter.setPen(palette().color(QPalette::Text));
        painter.setFont(bold());
        painter.drawText(titleBox(), Qt::TextWordWrap, text());
    }

    void keyPressEvent(QKeyEvent* event) override {
        event->matches(QKeySequence::InsertParagraphSeparator) ? click() : QAbstractButton::keyPressEvent(event);
    }

private:
    [[nodiscard]] QFont bold() const {
        QFont out = font();
        out.setBold(true);
        return out;
    }
    [[nodiscard]] QRect pictureBox() const {
        const int across = minimumWidth() - 2 * cardMargin;
        return {cardMargin, cardMargin, across, across * 9 / 16};
    }
    [[nodiscard]] QRect below(const QRect& above, const QFont& type, const QString& words) const {
        const QRect room(cardMargin, above.bottom() + 4, pictureBox().width(), 1000);
        return {room.topLeft(),
                QSize(room.width(), QFontMetrics(type).boundingRect(room, Qt::TextWordWrap, words).height())};
    }
    [[nodiscard]] QRect titleBox() const { return below(pictureBox(), bold(), text()); }
    [[nodiscard]] QRect sentenceBox() const { return below(titleBox(), font(), sentence_); }

    QPixmap picture_;
    QString sentence_;
    QString source_;
    bool lesson_;
};

/// Returns the entry's title, its sentence, and further text for the search.
std::array<QString, 3> textsOf(const GalleryEntry& entry) {
    if (entry.lesson) {
        const Lesson lesson = builtInLesson(entry.name);
        return {qt(lesson.title), qt(lesson.summary), QObject::tr("lesson")};
    }
    const Study study = builtInPreset(entry.name);
    QString more = qt(study.description);
    for (const std::string& label : study.labels()) more += " " + qt(label);
    return {qt(study.title), qt(entry.sentence), more};
}

}  // namespace

GalleryDialog::GalleryDialog(QWidget* parent, const std::function<void(const GalleryEntry&)>& chosen)
    : QDialog(parent) {
    setObjectName("galleryDialog");
    setWindowTitle(tr("Gallery"));
    setAttribute(Qt::WA_DeleteOnClose);
    describe(search_, "gallery.search", tr("Search"),
             tr("Shows the presets and lessons that contain all of these words. Enter opens the first."));
    search_->setPlaceholderText(tr("Search: ridge, images, lesson, Ju et al., …"));
    search_->setClearButtonEnabled(true);
    QWidget* content = area_->widget();
    for (const GalleryEntry& entry : galleryEntries()) {
        if (sections_.empty() || sections_.back().question != entry.question) {
            QLabel* label = sections_.emplace_back(Section{entry.question, heading(qt(entry.question))}).heading;
            label->setParent(content);
            label->setContentsMargins(0, 8, 0, 0);
        }
        const auto [title, sentence, more] = textsOf(entry);
        auto* card = new Card(entry, title, sentence);
        card->setParent(content);
        const QStringList searched = {qt(entry.question), qt(entry.name), title, sentence, more};
        sections_.back().cards.emplace_back(card, searched.join(' '));
        connect(card, &Card::clicked, this, [this, chosen, &entry] {
            // Queued, because opening an entry may ask about unsaved work, and this dialog should be gone by then.
            QMetaObject::invokeMethod(parentWidget(), [chosen, &entry] { chosen(entry); }, Qt::QueuedConnection);
            accept();
        });
    }
    area_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    nothing_->setObjectName("gallery.nothing");
    QToolButton* close = smallButton("gallery.close", tr("Close"),
                                     tr("Closes the gallery, and keeps the current study."), [this] { reject(); });
    auto* column = new QVBoxLayout(this);
    column->addLayout(lineUp(nullptr, Qt::Horizontal, -1, {search_, close}, search_));
    column->addWidget(nothing_);
    column->addWidget(area_, 1);
    connect(search_, &QLineEdit::textChanged, this, &GalleryDialog::arrange);
    connect(search_, &QLineEdit::returnPressed, this, [this] {
        if (first_ != nullptr) first_->click();
    });
    resize(parent->size() * 0.92);
    search_->setFocus();
}

void GalleryDialog::arrange() {
    const QStringList wanted = search_->text().split(' ', Qt::SkipEmptyParts);
    delete grid_;
    grid_ = new QGridLayout(area_->widget());
    grid_->setContentsMargins({});
    grid_->setSpacing(8);
    const int room = width() - 36;
    const int columns = std::max(1, room / (17 * fontMetrics().height()));
    first_ = nullptr;
    int row = 0;
    for (const Section& section : sections_) {
        int shown = 0;
        for (const auto& card : section.cards) {
            const bool found = std::ranges::all_of(
                wanted, [&](const QString& word) { return card.second.contains(word, Qt::CaseInsensitive); });
            card.first->setVisible(found);
            if (!found) continue;
            card.first->setFixedWidth(room / columns - grid_->spacing());
            grid_->addWidget(card.first, row + 1 + shown / columns, shown % columns);
            ++shown;
            if (first_ == nullptr) first_ = card.first;
        }
        section.heading->setVisible(shown > 0);
        if (shown == 0) continue;
        grid_->addWidget(section.heading, row, 0, 1, columns + 1);
        row = grid_->rowCount();
    }
    grid_->setRowStretch(row, 1);
    grid_->setColumnStretch(columns, 1);
    nothing_->setVisible(first_ == nullptr);
}

}  // namespace descent
