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
        rulestext, oracle, instructions, prompt, answer, texte, effet, effets, règle, règles, capacité,
        pouvoir, effekt, beschreibung, regeltext, fähigkeit, wirkung, regel, regeln, texto, efecto,
        descripción, habilidad, reglas, efeito, descrição, habilidade, testo, effetto, descrizione,
        abilità, tekst, beschrijving, omschrijving, beskrivning, beskrivelse, teksti, kuvaus, opis,
        efekt, treść, działanie, zdolność, popis, szöveg, leírás, hatás, descriere, açıklama, metin,
        etki, deskripsi, mô tả, текст, описание, эффект, способность, опис, ефект, κείμενο, περιγραφή,
        תיאור, الوصف, テキスト, 効果, 説明, 能力, 效果, 描述, 说明, 說明, 文本, 효과, 설명""",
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
LANGUAGES = "en, fr, de, es, it, pt, pl, ru, nl, ja, jp, zh, cn, ko, eng, english, french, german, spanish"

TOTALS = """
    total, totals, subtotal, sub total, grand total, sum, average, avg, totaux, sous total, somme, summe,
    gesamt, insgesamt, zwischensumme, gesamtsumme, totale, totaal, totalt, summa, suma, soma, razem,
    łącznie, celkem, összesen, yhteensä, toplam, итого, всего, разом, 合計, 合计, 总计, 總計, 합계"""
NOTES_TABS = """
    notes, note, readme, read me, about, info, instructions, help, rules, rulebook, balance, balancing, stats,
    statistics, summary, totals, analysis, math, maths, calc, calculations, pivot, changelog, change log, log,
    history, todo, to do, playtest, playtests, feedback, settings, config, lookup, lists, legend, key,
    glossary, keywords, icons, credits, budget, règles, équilibrage, notizen, regeln, notas, reglas, notatki,
    zasady, заметки"""
# As the first or last word of a tab's name, these mark cards that are not in the game.
RETIRED = "old, archive, archived, backup, copy, cut, removed, unused, deprecated, ideas, scratch, errata"
