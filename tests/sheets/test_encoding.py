import pytest

from cardwright.errors import InputError
from tests.terminal import said

# Ten cards each, as name:text. A list of only a few words is ambiguous.
LISTS = {
    "cp1252 mac_roman cp850": """Épée:Gagnez un point, puis piochez une carte|Château fort:Protège vos alliés
        |Garçon:Défaussez une carte de votre main|Forêt:Déplacez-vous de deux cases|Sorcière:Volez une pièce
        |Trésor:Vaut trois points à la fin|Rivière:Arrête les déplacements|Flèche:Inflige un dégât
        |Prêtre:Soigne un héros blessé|Marché:Échangez une carte avec le joueur à côté""",
    "cp1252 mac_roman": """Bär:Füge zwei Schaden zu|Löwe:Ziehe eine Karte für jeden Spieler|Brücke:Überquere
        den Fluss|Überfall:Wähle einen Gegner|Höhle:Schützt vor Stürmen|König:Zählt fünf Punkte
        |Mühle:Erhalte zwei Münzen|Jäger:Wirf die oberste Karte ab|Straße:Gehe drei Felder zurück
        |Schlüssel:Öffnet jede Tür""",
    "cp1252": """Dragón:Inflige dos de daño|Araña:Roba una carta más|Policía:Mira la mano de un rival
        |Montaña:Nadie puede pasar por aquí|Ladrón:Quita una moneda|Poción:Cura a un héroe
        |Capitán:Juega otra acción|Jardín:Vale según tus cartas|Cañón:Destruye un edificio
        |Túnel:Avanza rápido""",
    "cp1250 iso8859_2": """Łódź:Przepłyń przez rzekę|Żołnierz:Zadaj dwa obrażenia|Wąż:Odrzuć jedną kartę
        |Księżniczka:Zdobądź trzy punkty|Śmierć:Usuń postać z gry|Złodziej:Weź monetę od sąsiada
        |Wieża:Chroni twoją rękę|Kapłan:Ulecz bohatera|Góra:Nikt nie może przejść|Król:Dobierz pięć kart""",
    "cp1250": """Meč:Způsobí dvě zranění|Rytíř:Vezmi si další kartu|Štít:Chrání před útokem
        |Kůň:Posuň se o tři pole|Čaroděj:Podívej se soupeři do ruky|Věž:Získej jeden bod|Zloděj:Ukradni minci
        |Řeka:Nikdo nesmí přejít|Král:Platí za pět bodů|Léčitel:Uzdrav svého hrdinu""",
    "cp1254": """Kılıç:İki hasar verir|Savaşçı:Bir kart daha çek|Dağ:Kimse buradan geçemez
        |Hırsız:Bir altın çal
        |Büyücü:Rakibin eline bak|Köprü:Nehrin karşısına geç|Kalkan:Saldırıyı durdurur|Şifacı:Kahramanı
        iyileştir|Göl:Bir tur bekle|Padişah:Beş puan değerindedir""",
    "cp1251 koi8_r cp866": """Меч:Нанесите два урона|Дракон:Возьмите карту|Щит:Отмените атаку
        |Вор:Украдите монету
        |Башня:Получите одно очко|Лекарь:Вылечите героя|Река:Пропустите ход|Король:Стоит пять очков
        |Мост:Перейдите реку|Маг:Посмотрите карты соперника""",
    "cp1253": """Σπαθί:Κάνει δύο ζημιές|Δράκος:Τράβηξε μία κάρτα|Ασπίδα:Σταματά την επίθεση|Κλέφτης:Πάρε ένα
        νόμισμα|Πύργος:Κέρδισε έναν πόντο|Γιατρός:Θεραπεύει τον ήρωα|Ποτάμι:Χάνεις τη σειρά σου
        |Βασιλιάς:Αξίζει πέντε πόντους|Γέφυρα:Πέρασε απέναντι|Μάγος:Δες τις κάρτες του αντιπάλου""",
    "cp1255": """חרב:גורמת שתי נקודות נזק|דרקון:קח קלף נוסף|מגן:עוצר את ההתקפה|גנב:קח מטבע משחקן אחר
        |מגדל:קבל נקודה אחת|רופא:מרפא את הגיבור|נהר:הפסד את התור|מלך:שווה חמש נקודות|גשר:עבור לצד השני
        |קוסם:הסתכל בקלפים של היריב""",
    "shift_jis": """剣:二点のダメージを与える|ドラゴン:カードを一枚引く|盾:攻撃を防ぐ|盗賊:コインを奪う
        |塔:一点を得る
        |僧侶:仲間を回復する|川:一回休み|王様:五点になる|橋:川を渡る|魔法使い:相手の手札を見る""",
    "gbk": """长剑:造成两点伤害|巨龙:抽两张牌|盾牌:阻止一次攻击|小偷:拿走一枚金币|高塔:获得一分
        |医生:治疗一名英雄
        |河流:跳过这个回合|国王:价值五分|桥梁:走到对岸|法师:查看对手的手牌""",
    "big5": """長劍:造成兩點傷害|巨龍:抽兩張牌|盾牌:阻止一次攻擊|小偷:拿走一枚金幣|高塔:獲得一分
        |醫生:治療一名英雄
        |河流:跳過這個回合|國王:價值五分|橋樑:走到對岸|法師:查看對手的手牌""",
    "euc_kr": """검:피해를 두 번 줍니다|드래곤:카드를 한 장 뽑습니다|방패:공격을 막습니다|도둑:동전을 훔칩니다
        |탑:점수를 얻습니다|의사:영웅을 치료합니다|강:한 번 쉽니다|왕:다섯 점입니다|다리:강을 건넙니다
        |마법사:상대의 카드를 봅니다""",
}


def saved(cards, encoding):
    rows = [" ".join(card.split()).split(":") for card in cards.split("|")]
    return rows, "\r\n".join(["name;text;count", *(f"{name};{text};1" for name, text in rows)]).encode(
        encoding
    )


@pytest.mark.parametrize(
    ("encoding", "language"), [(each, language) for language in LISTS for each in language.split()]
)
def test_an_old_code_page_is_recognised_and_the_guess_is_shown(read, encoding, language):
    rows, data = saved(LISTS[language], encoding)
    found = read(data)
    assert [[card.name, card.text] for card in found.cards] == rows
    assert rows[0][0] in found.warnings[0] or rows[0][1].split()[-1] in found.warnings[0]
    assert "--encoding" in said(found.warnings[0])


def test_the_guess_can_be_overruled(read):
    _, data = saved(LISTS["cp1250"], "cp1250")
    assert read(data, encoding="iso8859_1").cards[0].name == "Meè"
    assert read(data, encoding="cp1250").warnings == []


@pytest.mark.parametrize("name", ["klingon", "utf\0", "rot13"])
def test_an_encoding_that_there_is_not_is_refused(read, name):
    with pytest.raises(InputError, match="no encoding"):
        read("name / Rope", encoding=name)


def test_a_file_in_two_encodings_is_not_read_in_silence(read):
    found = read("name,count\nŁódź,1\n".encode() + "Café,1\n".encode("cp1252"))
    assert "not UTF-8" in found.warnings[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("cards", ["Rope:Climb", "Меч:Щит"])  # whose UTF-16 is also valid UTF-8
def test_unicode_is_read_without_a_warning(read, cards, encoding):
    rows, data = saved(cards, encoding)
    found = read(data)
    assert ([[card.name, card.text] for card in found.cards], found.warnings) == (rows, [])
