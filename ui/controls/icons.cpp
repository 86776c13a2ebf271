#include "ui/controls/icons.hpp"

#include <QApplication>
#include <QIconEngine>
#include <QJsonDocument>
#include <QJsonObject>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>

#include "ui/document/catalogue.hpp"

namespace descent {

namespace {

/// Draws an SVG path. It looks up the text colour each time it paints, so the icon follows a change of theme.
class LineIcon : public QIconEngine {
public:
    explicit LineIcon(QString path) : path_(std::move(path)) {}

    [[nodiscard]] QIconEngine* clone() const override { return new LineIcon(path_); }

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State /*state*/) override {
        const QColor colour = QApplication::palette().color(
            mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::ButtonText);
        const QString svg = R"(<svg viewBox="0 0 24 24"><path d="%1" stroke="%2" fill="none" stroke-width="1.8" )"
                            R"(stroke-linecap="round" stroke-linejoin="round"/></svg>)";
        QSvgRenderer(svg.arg(path_, colour.name()).toUtf8()).render(painter, rect);
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        if (picture.isNull()) return picture;
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

private:
    QString path_;
};

}  // namespace

QImage programPicture(int pixels) {
    QImage picture(pixels, pixels, QImage::Format_ARGB32_Premultiplied);
    picture.fill(Qt::transparent);
    QPainter painter(&picture);
    QSvgRenderer(bundledFile(":/descent-lab.svg")).render(&painter);
    return picture;
}

QIcon lineIcon(const QString& name) {
    static const QJsonObject paths = QJsonDocument::fromJson(bundledFile(":/icons.json")).object();
    return paths.contains(name) ? QIcon(new LineIcon(paths[name].toString())) : QIcon();
}

}  // namespace descent
