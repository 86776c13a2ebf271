#include "ui/charts/figure_scene.hpp"

#include "ui/charts/painted_item.hpp"

namespace descent {
namespace {

constexpr double titleScale = 1.12;
constexpr double notesScale = 0.86;
constexpr int centred = Qt::TextDontClip | Qt::AlignHCenter | Qt::AlignTop;

double heightOf(const QString& text, const QFont& font) {
    return text.isEmpty() ? 0 : QFontMetricsF(font).size(0, text).height();
}

}  // namespace

FigureScene::FigureScene() {
    setItemIndexMethod(NoIndex);
    addItem(new PaintedItem(0, [this](QPainter& painter) {
        painter.fillRect(sceneRect(), style_.background());
        for (const PanelPainter& panel : painters_) panel.paintFrame(painter);
    }));
    addItem(new PaintedItem(4, [this](QPainter& painter) {
        for (const PanelPainter& panel : painters_) panel.paintMarkers(painter);
        paintText(painter);
    }));
}

QRectF FigureScene::placeText(QRectF free) {
    const QFont titleFont = style_.font(titleScale, true);
    title_ = fitted(paintable(figure_.title), titleFont, {free.width(), free.height() / 4});
    titleBox_ = {free.topLeft(), QSizeF(free.width(), heightOf(title_, titleFont))};
    const QSizeF room(free.width(), free.height() / (figure_.panels.empty() ? 1 : 3));
    free.setTop(titleBox_.bottom() + (figure_.title.empty() ? 0 : 0.3 * style_.fontPixels));

    notes_.clear();
    for (std::size_t k = 0; k < figure_.notes.size(); ++k) {
        const QString longer = notes_ + (k > 0 ? "\n" : "") + fitted(paintable(figure_.notes[k]), notesFont(), room);
        if (k > 0 && heightOf(longer, notesFont()) > room.height()) {
            notes_ += "\n" + fitted(QString("And %1 more, which the caption gives.").arg(figure_.notes.size() - k),
                                    notesFont(), room);
            break;
        }
        notes_ = longer;
    }
    notesBox_ = free;
    if (figure_.panels.empty()) return free;
    notesBox_.setTop(free.bottom() - heightOf(notes_, notesFont()));
    free.setBottom(notesBox_.top());
    return free;
}

QFont FigureScene::notesFont() const {
    return style_.font(figure_.panels.empty() ? 1 : notesScale);
}

QRectF FigureScene::placeLegend(QRectF free) {
    const double em = style_.fontPixels;
    legendPlace_ = figure_.legend_place;
    const std::vector<LegendEntry> entries = legendPlace_ == "none" ? std::vector<LegendEntry>{} : figure_.legend();
    const auto rows = [&] { return Legend(entries, style_, false, free.width(), 0.35 * free.height()); };
    legend_ = legendPlace_ == "below" ? rows()
              : legendPlace_ == "right"
                  ? Legend(entries, style_, true, std::min(0.33 * free.width(), 17 * em), free.height())
                  : Legend(entries, style_, true, 0.7 * free.width(), 0.7 * free.height());
    if (!legend_.whole() && rows().whole()) {
        legend_ = rows();
        legendPlace_ = "below";
    }

    if (legendPlace_ == "below") {
        legendCorner_ = {free.center().x() - legend_.size().width() / 2, free.bottom() - legend_.size().height()};
        free.setBottom(legendCorner_.y() - 0.1 * em);
    } else if (legendPlace_ == "right") {
        legendCorner_ = {free.right() - legend_.size().width(),
                         std::max(free.top(), free.center().y() - legend_.size().height() / 2 - em)};
        free.setRight(legendCorner_.x());
    }
    return free;
}

void FigureScene::show(Figure figure, const QSizeF& size, const PlotStyle& style) {
    painters_.clear();
    figure_ = std::move(figure);
    style_ = style;
    setSceneRect({QPointF(), size});
    const double em = style.fontPixels;
    const QRectF free = placeLegend(placeText(sceneRect().adjusted(0.4 * em, 0.4 * em, -0.4 * em, -0.3 * em)));

    const std::size_t count = figure_.panels.size();
    const std::size_t columns = panel_columns(count, free.width(), free.height());
    const std::size_t rows = std::max<std::size_t>(1, (count + columns - 1) / columns);
    QSizeF cell(free.width() / static_cast<double>(columns), free.height() / static_cast<double>(rows));
    // A square at the end of a row takes the width that it needs to be as high as the others.
    const bool widened = rows == 1 && count > 1 && figure_.panels.back().square;
    const double lastWidth =
        widened ? std::max(cell.width(), std::min(cell.height(), 0.68 * free.width())) : cell.width();
    if (widened) cell.setWidth((free.width() - lastWidth) / static_cast<double>(count - 1));
    charts_.resize(count);
    for (std::size_t k = 0; k < count; ++k) {
        const std::size_t row = k / columns;
        const QPointF corner = free.topLeft() + QPointF(cell.width() * static_cast<double>(k % columns),
                                                        cell.height() * static_cast<double>(row));
        const PanelPainter& painter = painters_.emplace_back(
            figure_.panels[k], QRectF(corner, QSizeF(k + 1 == count ? lastWidth : cell.width(), cell.height())), style);
        if (!charts_[k]) charts_[k] = std::make_unique<SeriesChart>(*this);
        charts_[k]->show(painter.shapes(), painter.area(), style);
    }
    if (const std::string& place = legendPlace_; count > 0 && place.find('-') != std::string::npos) {
        const QRectF inside = area(0).adjusted(0.8 * em, 0.5 * em, -0.8 * em, -0.6 * em);
        legendCorner_ = {place.ends_with("left") ? inside.left() : inside.right() - legend_.size().width(),
                         place.starts_with("top") ? inside.top() : inside.bottom() - legend_.size().height()};
    }
    update();
}

void FigureScene::paintText(QPainter& painter) const {
    legend_.paint(painter, legendCorner_, legendPlace_.find('-') != std::string::npos);
    painter.setPen(style_.colour({ink}));
    painter.setFont(style_.font(titleScale, true));
    painter.drawText(titleBox_, centred, title_);
    painter.setPen(style_.colour({muted}));
    painter.setFont(notesFont());
    painter.drawText(notesBox_, figure_.panels.empty() ? int{Qt::AlignCenter} : centred, notes_);
}

}  // namespace descent
