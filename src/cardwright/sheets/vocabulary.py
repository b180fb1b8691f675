"""What designers call their columns and tabs. Case and accents do not matter; better words come first."""

HEADERS = {
    "name": """
        name, title, nom, titre, nazwa, tytuł, nombre, título, nome, titolo, titel, naam, namn, navn,
        nimi, název, jméno, názov, naziv, ime, név, nume, isim, ad, adı, nama, tên, bezeichnung,
        intitulé, название, имя, наименование, назва, όνομα, τίτλος, שם, اسم, الاسم, ชื่อ, 名前, 名称,
        名稱, 名字, カード名, 卡名, 卡牌名称, 牌名, タイトル, 标题, 이름, 카드명, card, carte, karte,
        carta, karta, kaart, kort, карта, カード, 卡牌, 卡片, 카드, front, question""",
    "count": """
        count, qty, quantity, copies, quantité, qté, exemplaires, anzahl, menge, stück, stückzahl,
        exemplare, kopien, anz, stk, cantidad, cant, copias, ejemplares, quantidade, qtd, qtde, quantità,
        qtà, copie, quantitat, aantal, antal, antall, määrä, kpl, lukumäärä, ilość, liczba, sztuk, szt,
        kopie, počet, množství, darab, darabszám, mennyiség, cantitate, količina, adet, miktar, jumlah,
        số lượng, количество, кол-во, кількість, копий, копии, брой, ποσότητα, כמות, العدد, الكمية,
        จำนวน, 枚数, 数量, 數量, 张数, 張數, 個数, 수량, 매수, 장수, 개수, qnt, qnty, quant,
        cnt, pcs, duplicates, multiplicity, occurrences, combien, cuántas, quantas, quante,
        hoeveel, ile, kolik, сколько""",
    "number": """
        num, amount, amt, nb, nbr, nbre, number, frequency, freq, repeat, repeats, times, copy, cards,
        cartes, karten, cartas, n, x, #, no, nr, número, nummer, total""",
    "text": """
        text, rules, rule, effect, effects, description, desc, ability, abilities, passive, active, body,
        rulestext, oracle, instructions, prompt, answer, what it does, what does it do, what does,
        what this does, what happens, how it works, how to use, when played, on play, wording, texte,
        effet, effets, règle, règles, capacité, pouvoir, effekt, beschreibung, regeltext, fähigkeit,
        wirkung, regel, regeln, texto, efecto, descripción, habilidad, reglas, efeito, descrição,
        habilidade, testo, effetto, descrizione, abilità, tekst, beschrijving, omschrijving, beskrivning,
        beskrivelse, teksti, kuvaus, opis, efekt, treść, działanie, zdolność, popis, szöveg, leírás,
        hatás, descriere, açıklama, metin, etki, deskripsi, mô tả, текст, описание, эффект, способность,
        опис, ефект, κείμενο, περιγραφή, תיאור, الوصف, テキスト, 効果, 説明, 能力, 效果, 描述, 说明,
        說明, 文本, 효과, 설명""",
    "flavour": """
        flavour, flavor, flavourtext, flavortext, fluff, lore, quote, ambiance, citation, zitat,
        stimmungstext, ambientación, cita, sabor, citazione, cytat, fabuła, цитата, художественный текст,
        フレーバー, フレーバーテキスト, 风味""",
    "type": """
        type, typ, tipo, typeline, kind, category, catégorie, kategorie, categoria, kategoria, soort,
        tyyppi, rodzaj, típus, tür, тип, категория, τύπος, タイプ, 種類, 种类, 类型, 類型, 종류, 타입,
        class, classe, klasse, clase, suit, faction, deck""",
    "art": """
        art, image, artwork, picture, img, illustration, pic, photo, graphic, portrait, imagefile, bild,
        grafik, imagen, ilustración, imagem, immagine, illustrazione, afbeelding, kuva, obraz, obrazek,
        grafika, ilustracja, obrázek, kép, resim, изображение, картинка, иллюстрация, 画像, イラスト,
        图片, 圖片, 이미지""",
    "back": """
        back, backside, reverse, dos, verso, rückseite, reverso, dorso, retro, rewers, achterkant,
        рубашка, 裏面, 卡背""",
    "id": "id, uid, uuid, guid, index, idx, key, slug, code, ref, row, serial, sku, lp, номер, 番号, 编号",
    "note": """
        notes, note, comments, comment, remarks, todo, to do, status, done, version, date, updated,
        changes, changelog, feedback, balance, idea, ideas, tested, layout, template, font, url, link,
        folder, remarques, commentaire, commentaires, notizen, notiz, kommentar, bemerkung, anmerkung,
        notas, comentarios, observações, uwagi, notatki, opmerkingen, заметки, комментарий, примечание,
        備考, メモ, 备注""",
    "switch": "skip, print, printed, include, included, exclude, enabled, disabled, ignore, cut, use, hide",
    "figure": """
        cost, mana, price, attack, atk, att, defence, defense, def, health, hp, life, power, strength,
        str, difficulty, duration, time, magic, agility, wisdom, luck, food, wood, stone, toughness,
        speed, range, damage, dmg, armour, armor, shield, points, pts, vp, victory, score, value, rank,
        level, lvl, tier, age, era, gold, coins, energy, weight, size, move, movement, initiative,
        players, rarity, colour, color, element, tags, keywords, subtype, artist, set, reward, bonus,
        coût, attaque, défense, vie, pv, valeur, force, niveau, kosten, angriff, verteidigung, leben,
        punkte, wert, stärke, coste, costo, custo, ataque, defensa, defesa, vida, puntos, valor, nivel,
        attacco, difesa, punti, koszt, atak, obrona, siła, punkty, стоимость, цена, атака, защита, сила,
        здоровье, コスト, 攻撃力, 费用""",
}

# Words that add nothing to a header: "Name of the card" is "name".
FILLERS = """
    card, the, of, s, de, d, du, la, le, l, des, der, del, della, di, da, do, van, carte, karte, carta,
    karty, kaart, карты"""
# The same, where a language joins its words: "Kartentext".
PREFIXES = "card, karten, kaart, kort, カードの, カード, 卡牌, 卡片, 카드"
# After a word for a number, these say that it is a number of cards: "# in deck".
OF_CARDS = """
    cards, deck, box, game, set, print, printed, total, needed, cartes, paquet, jeu, karten, stapel,
    spiel, cartas, mazo, baraja, baralho, carte, mazzo, kaarten, kart, talii, karet, карт, колоде"""
LINKS = "in, per, to, im, pro, dans, en, el, no, nel, w, v, в"
# Beside "image" or "back", these still mean the picture itself.
FILES = "file, filename, path, url, link, name, src, source, front, main, fichier, datei, archivo"
# Each language's names, as they may stand in a header: "Text FR", "Name (Deutsch)".
LANGUAGES = """
    en eng english, fr fra french français, de deu ger german deutsch, es esp spanish español,
    it ita italian italiano, pt portuguese português, pl polish polski, ru rus russian, nl dutch nederlands,
    ja jp japanese, zh cn chinese, ko kr korean, sv swedish, cs cz czech, uk ua ukrainian, tr turkish"""
# Beside "name" or "text", these say which face of the card it is on.
FRONTS = "front, recto, vorderseite, anverso, side a, side 1, fronte"
BACKS = "back, back side, reverse, reverse side, verso, dos, rückseite, reverso, dorso, retro, side b, side 2"
# Headers of notes or ids that a card may have too. Their cells decide.
EITHER = "status, date, code, key, row, link, use, hide"
DATES = "date, day, when, born, died, released, founded, datum, fecha, data, дата"
# What a designer writes to keep track of the work.
PROGRESS = """
    done, final, finished, complete, completed, ready, ok, okay, good, approved, draft, wip, progress,
    todo, to do, tbd, new, idea, concept, test, testing, tested, untested, playtest, playtested,
    playtesting, review, reviewed, pending, needs, need, fix, rework, revise, revised, redo, edit, edited,
    updated, changed, check, keep, maybe, active, live, locked, hold, started, balanced, nerf, nerfed,
    buff, buffed, broken, printed, print, prototype, alpha, beta, released, implemented, created, added,
    modified, due, design, dev, fertig, entwurf, offen, erledigt, fini, terminé, brouillon, validé, listo,
    hecho, borrador, pendiente, pronto, gotowe, готово"""
# Over a column of true and false, these ask for the word itself.
ANSWERS = "answer, solution, correct, true, truth, fact, result, réponse, antwort, lösung, respuesta"
# Beside these, "Art" is German for a type.
GERMAN = """
    karte, kartenname, titel, bezeichnung, anzahl, menge, stück, stückzahl, stk, anz, effekt, beschreibung,
    regeltext, kartentext, fähigkeit, wirkung, regel, regeln, kosten, wert, punkte, stärke, angriff, bild"""
# Over a column of yes and no, these switch cards on and off.
SWITCHES = """
    active, keep, used, print, include, included, exclude, approved, removed, retired, aktiv, actif, activo,
    drucken, imprimer, imprimir"""
# What may follow a count: "3 copies".
UNITS = """
    copy, copies, card, cards, pc, pcs, piece, pieces, ex, exemplaire, exemplaires, carte, cartes, st,
    stk, stck, stück, karte, karten, mal, copia, copias, cópia, cópias, copie, carta, cartas, ud, uds, un,
    unidades, pz, pezzi, stuks, kaarten, kpl, szt, sztuk, sztuki, ks, db, buc, adet, шт, штука, штуки,
    штук, экз, карта, карты, карт, бр, τεμ, 枚, 個, 个, 张, 張, 장, 개, ใบ"""
# What a designer writes beside a card that is out of the game.
CUT = """
    cut, removed, remove, deleted, delete, dropped, retired, scrapped, rejected, cancelled, canceled,
    deprecated, obsolete, archived, unused, not used, inactive, disabled, banned, shelved, old, replaced,
    superseded, do not print, don't print, dont print, do not use, gestrichen, entfernt, gelöscht, supprimé,
    supprimée, retiré, retirée, eliminado, eliminada, descartada, rimossa, verwijderd, usunięta, удалена,
    удалено, вырезана, 削除, ボツ, 删除"""

TOTALS = """
    total, totals, subtotal, sub total, grand total, sum, average, avg, totaux, sous total, somme, summe,
    gesamt, insgesamt, zwischensumme, gesamtsumme, gesamtanzahl, gesamtzahl, kartenanzahl, deckgröße,
    decksize, totale, totaal, totalt, summa, suma, soma, razem,
    łącznie, celkem, összesen, yhteensä, toplam, итого, всего, разом, 合計, 合计, 总计, 總計, 합계"""
ALL = "all, overall, alle, tous, toutes, todos, todas, tutti, tutte, wszystkie, все"
# With words for cards or a deck, these label its size: "Deck size".
SIZES = "size, count, number, #, qty, nombre, taille, anzahl, número, tamaño, aantal, liczba"
NOTES_TABS = """
    notes, note, readme, read me, about, info, instructions, help, rules, rulebook, balance, balancing, stats,
    statistics, summary, totals, analysis, math, maths, calc, calculations, pivot, changelog, change log, log,
    history, todo, to do, playtest, playtests, feedback, settings, config, lookup, lists, legend, key,
    glossary, keywords, icons, credits, budget, règles, équilibrage, notizen, regeln, notas, reglas, notatki,
    zasady, заметки, terms, definitions, symbols, dropdowns, validation, data validation, variables,
    constants, parameters, formulas, template, probabilities, odds, distribution, counts, overview, tally"""
# As the first or last word of a tab's name, these mark the designer's workings.
WORKINGS = """
    notes, balance, balancing, settings, config, calc, calcs, calculations, calculator, pivot, analysis,
    statistics, summary, totals, changelog, todo, lookup, lookups, dashboard, glossary, breakdown"""
# In the headers of a tab that does sums about the cards.
STATISTICS = """
    total, totals, sum, average, avg, mean, median, percent, percentage, ratio, probability, expected, actual,
    difference, diff, delta, counta, summe, moyenne, promedio"""
# Before a number in a tab's name, these make it a version; and the words for the newest.
VERSIONS = "version, versión, versione, wersja, ver, v, revision, rev, draft, iteration, prototype, proto"
LATEST = "final, current, latest, new, updated, revised"
# Tabs that list things or people, and the headers that give such a tab away.
OTHER_TABS = """
    components, component, contents, box contents, materials, bill of materials, bom, shopping, costs,
    costing, pricing, quotes, expenses, manufacturing, suppliers, shipping, playtesters, testers, backers,
    pledges, orders, mailing, contacts, schedule, tasks, bugs, results, playtest log, playtest results,
    sessions, material, spielmaterial, matériel, composants, componentes, testeurs, tester"""
OFFICE_HEADERS = """
    email, e-mail, email address, e-mail address, phone, phone number, telephone, postcode, discord,
    unit cost, unit price, cost each, price each, cost per unit, price per unit, supplier, vendor,
    manufacturer, moq, due date, deadline, assigned to, stückpreis, lieferant, prix unitaire, fournisseur,
    precio unitario"""
# As the first or last word of a tab's name, these mark cards that are not in the game.
RETIRED = "old, archive, archived, backup, copy, cut, removed, unused, deprecated, ideas, scratch, errata"

PLACEHOLDERS = """
    tbd, tba, tbc, todo, to do, placeholder, untitled, unnamed, new card, card name, name here, xxx,
    platzhalter, à définir, por definir"""

DITTO = "ditto, idem, dito, same as above, as above, see above, wie oben, siehe oben, 同上"

# In the label of a sum about the deck: "Sheets needed", "Still to write".
RECKONING = "sheets, pages, needed, remaining, per sheet, per page, to write, to design, to print, average"
