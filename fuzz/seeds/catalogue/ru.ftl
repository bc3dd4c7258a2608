# A comment
-brand = fbarcade
language-name = Русский
launcher-play = Играть в { -brand }
launcher-continue = { launcher-play } { "Ж" }
number = { $value ->
    [0] нет
    [one] { $value } раз
   *[other] { $value } раза
}
